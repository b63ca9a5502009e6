#include "distributions/shapes/mass.hpp"

#include <algorithm>
#include <cmath>

namespace bayeskit::estimation {
namespace {

double log_of(const Quantity& number) { return log(number).value(); }

}  // namespace

Mass Mass::settled(const Quantity& value, double logarithm) {
  return value.is_exact() ? of(value) : from_log(logarithm);
}

Mass Mass::of(const Quantity& number) { return {number, log_of(number)}; }

Mass Mass::from_log(double logarithm) { return {Quantity::approximate(std::exp(logarithm)), logarithm}; }

Mass operator*(const Mass& left, const Mass& right) {
  return Mass::settled(left.value * right.value, left.log + right.log);
}
Mass operator/(const Mass& left, const Mass& right) {
  return Mass::settled(left.value / right.value, left.log - right.log);
}

Mass operator+(const Mass& left, const Mass& right) {
  const auto [smaller, larger] = std::minmax(left.log, right.log);
  return Mass::settled(left.value + right.value,
                       smaller == -HUGE_VAL ? larger : larger + std::log1p(std::exp(smaller - larger)));
}

Mass raised(const Mass& base, const Quantity& exponent) {
  if (exponent.sign() == 0) return {};
  return Mass::settled(pow(base.value, exponent), base.log * exponent.value());
}

Mass raised(const Quantity& base, const Quantity& exponent) { return raised(Mass::of(base), exponent); }

Mass gamma_ratio(const Quantity& top, const Quantity& bottom) {
  constexpr int most_factors = 300;
  const double factors = (top - bottom).value();
  if (factors != std::trunc(factors) || factors < 0 || factors > most_factors) {
    return Mass::from_log(std::lgamma(top.value()) - std::lgamma(bottom.value()));
  }
  Quantity product = 1;
  double logarithm = 0;
  for (int i = 0; i < factors; ++i) {
    product *= bottom + i;
    logarithm += std::log(bottom.value() + i);
  }
  return Mass::settled(product, logarithm);
}

}  // namespace bayeskit::estimation
