#pragma once

#include <cmath>

#include "numeric/quantity.hpp"

// A density is written once, as a product of these factors. Over double the product is kept as a logarithm, which
// cannot underflow; over Quantity it is the product itself, which can be exact.
namespace bayeskit {

struct Logarithm {
  double value;
  friend Logarithm operator*(Logarithm left, Logarithm right) { return {left.value + right.value}; }
};

template <Number N>
using Product = std::conditional_t<std::is_same_v<N, double>, Logarithm, Quantity>;

// 0⁰ is 1: an outcome that never happened costs nothing.
inline Logarithm power(double base, double exponent) { return {exponent == 0 ? 0 : exponent * std::log(base)}; }
inline Quantity power(const Quantity& base, const Quantity& exponent) { return pow(base, exponent); }

inline Logarithm e_to(double exponent) { return {exponent}; }
inline Quantity e_to(const Quantity& exponent) { return exp(exponent); }

inline Logarithm over_factorial(double whole) { return {-std::lgamma(whole + 1)}; }
Quantity over_factorial(const Quantity& whole);

inline Logarithm choose(double n, double k) {
  return {std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1)};
}
Quantity choose(const Quantity& n, const Quantity& k);

}  // namespace bayeskit
