#pragma once

#include "distributions/family.hpp"

namespace bayeskit {

struct Binomial : Family {
  static constexpr std::string_view name = "binomial";
  static constexpr std::array<std::string_view, 1> parameter_names{"p"};
  static constexpr std::array<std::string_view, 1> setting_names{"trials"};
  static constexpr bool is_discrete = true;
  static constexpr Phrase support{"a whole number from 0 to the number of trials", " 0 到试验次数之间的整数"};

  int trials = 1;

  void configure(const Input& options) { trials = static_cast<int>(options["trials"].integer(1, 1'000'000'000)); }

  [[nodiscard]] bool supports(double x) const { return x >= 0 && x <= trials && is_whole(x); }
  static bool is_valid(const Parameters<double>& parameters) { return parameters[0] >= 0 && parameters[0] <= 1; }

  template <Number N>
  [[nodiscard]] Parameters<N> mle(const Summary<N>& sample) const {
    return {sample.mean / trials};
  }

  template <Number N>
  [[nodiscard]] Product<N> density(const N& x, const Parameters<N>& parameters) const {
    const N& p = parameters[0];
    return choose(N(trials), x) * power(p, x) * power(1 - p, trials - x);
  }
};

}  // namespace bayeskit
