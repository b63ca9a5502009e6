#pragma once

#include <array>
#include <cmath>

#include "distributions/moments.hpp"
#include "numeric/log_space.hpp"
#include "support/input.hpp"

namespace bayeskit {

// In the order of the family's `parameter_names`.
template <Number N>
using Parameters = std::array<N, 2>;

// The defaults of a family of distributions over numbers. A family adds:
//   name, parameter_names
//   supports(x) and support, the values that it allows and the same in words
//   is_valid(parameters)
//   mle(summary), the maximum-likelihood parameters
//   density(x, parameters), its density or mass at a supported x
struct Family {
  static constexpr bool is_discrete = false;
  static constexpr bool needs_range = false;   // its MLE takes the least and greatest value
  static constexpr bool needs_spread = false;  // its MLE is degenerate on equal values
  static constexpr std::array<std::string_view, 0> setting_names{};

  // Reads the settings that are known and not estimated, such as a binomial's trials.
  void configure(const Input& /*options*/) {}
  // The function of a value whose moments are sufficient.
  static double statistic(double x) { return x; }
  static double value_with_statistic(double statistic) { return statistic; }
};

inline bool is_whole(double x) { return x == std::trunc(x); }

}  // namespace bayeskit
