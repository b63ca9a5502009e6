#include "formula/series.hpp"

#include <utility>

#include "formula/calculus.hpp"
#include "formula/simplify.hpp"

namespace bayeskit::algebra {
namespace {

Expr at(const Expr& term, const Expr& x) { return substitute(term, observation(), x); }

// By Newton's differences: the k-th of them counts C(count, k + 1) times.
Expr sum_of_polynomial(const Expr& polynomial, const Expr& lower, const Expr& upper) {
  const Expr count = upper - lower + 1;
  Expr total;
  Expr times = 1;
  Expr difference = multiply_out(polynomial);
  for (int k = 0; difference != 0; ++k) {
    times = times * (count - k) / (k + 1);
    total = total + at(difference, lower) * times;
    difference = multiply_out(at(difference, observation() + 1) - difference);
  }
  return total;
}

// Σ term(x) z^x from x = 0, where each term is the one before times (a + bx)/(x + 1).
std::optional<Expr> generating_function(const Expr& term, const Expr& z) {
  const Expr x = observation();
  const Expr ratio = simplify(reduce_gammas(at(term, x + 1) / term * (x + 1)));
  const auto line = coefficients_of(ratio, x);
  if (!line || line->size() > 2) return {};
  const Expr& a = line->front();
  if (line->size() == 1) return at(term, 0) * exp(a * z);
  return at(term, 0) * pow(1 - simplify(line->back()) * z, simplify(-a / line->back()));
}

std::optional<Expr> weighted_sum(const Expr& polynomial, const Expr& kernel, const Expr& lower) {
  const Expr x = observation(), z(Kind::symbol, {}, "#z");
  auto moment = generating_function(at(kernel, x + lower), z);
  const auto coefficients = coefficients_of(at(polynomial, x + lower), x);
  if (!moment || !coefficients) return {};
  Expr total;
  for (const Expr& coefficient : *coefficients) {
    total = total + coefficient * simplify(substitute(*moment, z, 1));
    moment = z * differentiate(*moment, z);
  }
  return total;
}

}  // namespace

std::optional<Expr> sum_of_series(const Expr& term, const Expr& lower, const Expr& upper) {
  const Expr x = observation();
  if (lower.is_whole() && upper.is_whole() && *upper.number() - *lower.number() < 8) {
    Expr total;
    for (Quantity each = *lower.number(); each <= *upper.number(); each += 1) total = total + at(term, each);
    return total;
  }
  if (lower.is_infinite()) return {};
  Expr polynomial = 1;
  Expr kernel = 1;
  for (const Expr& factor : factors_of(term)) {
    Expr& part = coefficients_of(factor, x) ? polynomial : kernel;
    part = part * factor;
  }
  if (kernel == 1)
    return upper.is_infinite() ? std::nullopt : std::optional(sum_of_polynomial(polynomial, lower, upper));
  if (auto whole = weighted_sum(polynomial, kernel, lower)) return whole;
  // A series that is cut short at 0, as a count that is never 0.
  const auto from_zero = lower == 1 ? weighted_sum(polynomial, kernel, 0) : std::nullopt;
  return from_zero ? std::optional(*from_zero - at(term, 0)) : std::nullopt;
}

}  // namespace bayeskit::algebra
