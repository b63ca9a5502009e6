#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "distributions/moments.hpp"
#include "numeric/given.hpp"
#include "numeric/log_space.hpp"

namespace bayeskit {

// In the order of the family's `parameters`.
template <Number N>
using Parameters = std::array<N, 2>;

struct ParameterDescription {
  std::string_view name;
  std::string_view symbol;
  Phrase title;
  double lower = -HUGE_VAL;  // `is_valid` says whether an end itself is allowed
  double upper = HUGE_VAL;
};

constexpr ParameterDescription success_chance{"p", "p", {"Probability of success", "成功概率"}, 0, 1};
constexpr ParameterDescription event_rate{"rate", "λ", {"Rate", "速率"}, 0};

// The density of one value x and the ends of its support, as docs/notation.md writes them. The letters are the symbols
// of the family's parameters. Derivations and answers in letters all come from this.
struct DensityText {
  std::string_view density;
  std::string_view lower = "-∞";
  std::string_view upper = "∞";
};

struct Setting {
  std::string_view name{};
  // Its letter in the DensityText. A setting without one is where the support starts, and may be left out.
  std::string_view symbol{};
};

// The defaults of a family of distributions over numbers. A family's fields are its options, and it adds:
//   name, title, parameters, short_name as in N(0, 1), and in_sentence if that is not its title
//   supports(x) and support(), the values that it allows and the same in words
//   is_valid(parameters), mean(parameters), variance(parameters)
//   mle(summary), the maximum-likelihood parameters
//   density(x, parameters), its density or mass at a supported x
//   in_symbols(), the same as a DensityText
struct Family {
  static constexpr bool is_discrete = false;
  static constexpr bool needs_range = false;    // its MLE takes the least and greatest value
  static constexpr bool needs_spread = false;   // its MLE is degenerate on equal values
  static constexpr bool is_level = false;       // its density is constant between its two parameters
  static constexpr bool is_bell = false;        // its parameters are the mean and variance of a normal `statistic`
  static constexpr bool is_symmetric = false;   // about its first parameter
  static constexpr bool needs_partner = false;  // its MLE takes the mean of `partner` too
  // A family whose one field defines the distribution, as a binomial's trials do, names it. A column takes that option.
  static constexpr Setting setting{};

  // The function of a value whose moments are sufficient.
  static double statistic(double x) { return x; }
  static double value_with_statistic(double statistic) { return statistic; }
  // A second sufficient statistic, for a family that `needs_partner`. Where its mean is NaN, `mle` makes do without.
  static double partner(double /*x*/) { return 0; }
  // Where a continuous density starts, stops or has its bulk, for quadrature to work outward from.
  static std::vector<double> landmarks(const Parameters<double>& /*parameters*/) { return {}; }
};

inline bool is_whole(double x) { return x == std::trunc(x); }

}  // namespace bayeskit
