#pragma once

#include <array>
#include <optional>

#include "numeric/quantity.hpp"
#include "support/input.hpp"

namespace bayeskit {

enum class Variance : std::uint8_t { mle, unbiased };
enum class Unseen : std::uint8_t { skip, smooth, error };

// A course's or a tool's answers to the questions on which courses differ.
struct Preset {
  std::string_view name;
  int alpha;
  int class_alpha;
  Variance variance;
};

constexpr std::array presets{
    Preset{"scikit-learn", 1, 0, Variance::mle}, Preset{"mle", 0, 0, Variance::mle},
    Preset{"laplace", 1, 0, Variance::unbiased}, Preset{"textbook", 0, 0, Variance::unbiased},
    Preset{"e1071", 0, 0, Variance::unbiased},   Preset{"mitchell", 0, 0, Variance::unbiased},
    Preset{"lihang", 1, 1, Variance::mle},       Preset{"zhou", 1, 1, Variance::unbiased},
    Preset{"weka", 1, 1, Variance::mle},
};

// The options that turn statistics into predictions, and so can change without the data.
struct Settings {
  static constexpr std::array<std::string_view, 10> option_names{
      "preset",         "alpha",           "m",   "classAlpha", "classPrior", "variance", "unseen",
      "minProbability", "requireEvidence", "loss"};

  Quantity alpha = 1;
  std::optional<Quantity> m;
  Quantity class_alpha;
  Value class_prior;  // null, "uniform", or probabilities by label
  Variance variance = Variance::mle;
  Unseen unseen = Unseen::skip;
  double min_probability = 0;
  bool require_evidence = false;
  Value loss;

  // Takes whichever of `option_names` are in `options`.
  void override_with(const Input& options);
  void set_class_prior(const Input& prior);

  // Whether a setting lists the classes, and so has to cover any new one.
  [[nodiscard]] bool names_classes() const { return class_prior.is_object() || !loss.is_null(); }

  // Whether the two give the same priors and factors, however they then decide.
  [[nodiscard]] bool estimates_like(const Settings& other) const;

  // What smoothing adds to each of K counts. The m-estimate spreads m evenly over them.
  template <Number N>
  [[nodiscard]] N pseudo_count(const N& levels) const {
    return m ? as<N>(*m) / levels : as<N>(alpha);
  }
};

Value to_value(const Settings& settings);

// A probability given as a number, a fraction or a percentage.
Quantity read_probability(const Input& input);

// The sign of sum − 1, where a sum of computed doubles may be off by rounding.
int compare_to_one(const Quantity& sum);

}  // namespace bayeskit
