#pragma once

#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "distributions/family.hpp"

namespace bayeskit {

// Student's t with ten degrees of freedom: a bell under which one stray value cannot outvote every other column.
struct StudentT : Family {
  static constexpr std::string_view name = "student";
  static constexpr Phrase title{"Student's t", "t 分布"};
  static constexpr std::array parameters{ParameterDescription{"location", "μ", {"Location", "位置"}},
                                         ParameterDescription{"scale", "s", {"Scale", "尺度"}, 0}};
  static constexpr bool needs_spread = true;

  static Phrase support() { return {"a finite number", "有限的数"}; }
  static bool supports(double x) { return std::isfinite(x); }
  static bool is_valid(const Parameters<double>& at) { return at[1] > 0; }
  static double mean(const Parameters<double>& at) { return at[0]; }
  static double variance(const Parameters<double>& at) { return at[1] * at[1] * 10 / 8; }
  static std::vector<double> landmarks(const Parameters<double>& at) { return {at[0]}; }

  // The mean and the standard deviation stand in for a maximum that has no sufficient statistics.
  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    using std::sqrt;
    return {sample.mean, sqrt(sample.scatter / sample.weight)};
  }

  static Logarithm density(double x, const Parameters<double>& at) {
    const double peak = 315 / (256 * std::sqrt(10.0));
    const double z = (x - at[0]) / at[1];
    return power(peak / at[1], 1) * power(1 + z * z / 10, -5.5);
  }
  static Quantity density(const Quantity& x, const Parameters<Quantity>& at) {
    return Quantity::approximate(std::exp(density(x.value(), {at[0].value(), at[1].value()}).value));
  }
};

}  // namespace bayeskit
