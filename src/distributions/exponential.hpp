#pragma once

#include "distributions/family.hpp"

namespace bayeskit {

struct Exponential : Family {
  static constexpr std::string_view name = "exponential";
  static constexpr std::array<std::string_view, 1> parameter_names{"rate"};
  static constexpr Phrase support{"zero or more", "非负数"};

  static bool supports(double x) { return x >= 0 && std::isfinite(x); }
  static bool is_valid(const Parameters<double>& parameters) {
    return parameters[0] > 0 && std::isfinite(parameters[0]);
  }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {1 / sample.mean};
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& parameters) {
    const N& rate = parameters[0];
    return power(rate, 1) * e_to(-rate * x);
  }
};

}  // namespace bayeskit
