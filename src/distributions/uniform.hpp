#pragma once

#include "distributions/family.hpp"

namespace bayeskit {

struct Uniform : Family {
  static constexpr std::string_view name = "uniform";
  static constexpr std::array<std::string_view, 2> parameter_names{"min", "max"};
  static constexpr bool needs_range = true;
  static constexpr bool needs_spread = true;
  static constexpr Phrase support{"a finite number", "有限的数"};

  static bool supports(double x) { return std::isfinite(x); }
  static bool is_valid(const Parameters<double>& parameters) { return parameters[0] < parameters[1]; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {sample.least, sample.greatest};
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& parameters) {
    const auto& [min, max] = parameters;
    return x < min || x > max ? power(N(0), 1) : power(max - min, -1);
  }
};

}  // namespace bayeskit
