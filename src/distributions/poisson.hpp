#pragma once

#include "distributions/family.hpp"

namespace bayeskit {

struct Poisson : Family {
  static constexpr std::string_view name = "poisson";
  static constexpr std::array<std::string_view, 1> parameter_names{"rate"};
  static constexpr bool is_discrete = true;
  static constexpr Phrase support{"a whole number, zero or more", "非负整数"};

  static bool supports(double x) { return x >= 0 && std::isfinite(x) && is_whole(x); }
  static bool is_valid(const Parameters<double>& parameters) { return parameters[0] >= 0; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {sample.mean};
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& parameters) {
    const N& rate = parameters[0];
    return power(rate, x) * e_to(-rate) * over_factorial(x);
  }
};

}  // namespace bayeskit
