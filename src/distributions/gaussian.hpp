#pragma once

#include <numbers>

#include "distributions/family.hpp"

namespace bayeskit {

struct Gaussian : Family {
  static constexpr std::string_view name = "gaussian";
  static constexpr std::array<std::string_view, 2> parameter_names{"mean", "variance"};
  static constexpr bool needs_spread = true;
  static constexpr Phrase support{"a finite number", "有限的数"};

  static bool supports(double x) { return std::isfinite(x); }
  static bool is_valid(const Parameters<double>& parameters) { return parameters[1] > 0; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {sample.mean, sample.scatter / sample.weight};
  }

  template <Number N>
  static N unbiased_variance(const Summary<N>& sample) {
    return sample.scatter / (sample.weight - 1);
  }

  // The density is peak · e^exponent. The parts stand alone so that a kernel can work out the peak and the curvature
  // once, and take the exponent over SIMD vectors.
  static Logarithm peak(double variance) { return power(2 * std::numbers::pi * variance, -0.5); }
  static double curvature(double variance) { return -0.5 / variance; }
  template <class Lanes>
  static Lanes exponent(Lanes x, Lanes mean, Lanes curvature) {
    const Lanes distance = x - mean;
    return distance * distance * curvature;
  }

  static Logarithm density(double x, const Parameters<double>& parameters) {
    const auto [mean, variance] = parameters;
    return peak(variance) * e_to(exponent(x, mean, curvature(variance)));
  }
  static Quantity density(const Quantity& x, const Parameters<Quantity>& parameters) {
    return Quantity::approximate(std::exp(density(x.value(), {parameters[0].value(), parameters[1].value()}).value));
  }
};

}  // namespace bayeskit
