#pragma once

#include "numeric/quantity.hpp"

namespace bayeskit::estimation {

// A product of many probabilities or densities: exact while it can be, with a logarithm that cannot underflow.
struct Mass {
  Quantity value = 1;
  double log = 0;

  static Mass of(const Quantity& number);
  static Mass from_log(double logarithm);
  // The value if it is exact. Otherwise the logarithm, since a factor may overflow where the product does not.
  static Mass settled(const Quantity& value, double logarithm);
};

Mass operator*(const Mass& left, const Mass& right);
Mass operator/(const Mass& left, const Mass& right);
Mass operator+(const Mass& left, const Mass& right);
Mass raised(const Mass& base, const Quantity& exponent);
Mass raised(const Quantity& base, const Quantity& exponent);
// Γ(top) / Γ(bottom), which is rational when they differ by a whole number.
Mass gamma_ratio(const Quantity& top, const Quantity& bottom);

}  // namespace bayeskit::estimation
