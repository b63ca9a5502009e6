#pragma once

#include "distributions/gaussian.hpp"

namespace bayeskit {

// ln x is Gaussian, and the parameters are those of ln x.
struct LogNormal : Family {
  static constexpr std::string_view name = "lognormal";
  static constexpr std::array<std::string_view, 2> parameter_names{"logMean", "logVariance"};
  static constexpr bool needs_spread = true;
  static constexpr Phrase support{"more than zero", "正数"};

  static bool supports(double x) { return x > 0 && std::isfinite(x); }
  static bool is_valid(const Parameters<double>& parameters) { return Gaussian::is_valid(parameters); }
  static double statistic(double x) { return std::log(x); }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& logarithms) {
    return Gaussian::mle(logarithms);
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& parameters) {
    using std::log;
    return Gaussian::density(log(x), parameters) * power(x, -1);
  }
};

}  // namespace bayeskit
