#include "numeric/log_space.hpp"

#include <algorithm>

namespace bayeskit {
namespace {

constexpr double most_exact_terms = 400;

}  // namespace

Quantity over_factorial(const Quantity& whole) {
  if (whole.value() > most_exact_terms) return Quantity::approximate(std::exp(over_factorial(whole.value()).value));
  Quantity factorial = 1;
  for (int i = 2; i <= whole.value(); ++i) factorial *= i;
  return 1 / factorial;
}

Quantity choose(const Quantity& n, const Quantity& k) {
  const double terms = std::min(k.value(), n.value() - k.value());
  if (terms > most_exact_terms) return Quantity::approximate(std::exp(choose(n.value(), k.value()).value));
  Quantity ways = 1;
  for (int i = 1; i <= terms; ++i) ways *= (n - (i - 1)) / i;
  return ways;
}

}  // namespace bayeskit
