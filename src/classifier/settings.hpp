#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "numeric/given.hpp"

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

// A number that is given back as it was written, such as '1/4' or '25%'.
struct Stated {
  Quantity number;
  Label spelling;

  Stated(double given = 0) : number(Quantity::decimal(given)), spelling(given) {}
};

// The number under a name, or an error that asks for it.
const Quantity& stated_for(const ByName<Stated>& numbers, std::string_view name, const Place& place);

struct ClassPrior {
  enum class Rule : std::uint8_t { counted, uniform, stated };
  Rule rule = Rule::counted;
  ByName<Stated> shares{};
};

// By decision, then by true class. Empty for no loss.
using Costs = ByName<ByName<Stated>>;

// Changes to the settings. Whatever is left out stays as it is.
struct SettingOptions {
  std::optional<Preset> preset{};
  std::optional<Given<Bound::non_negative>> alpha{}, m{}, class_alpha{};
  std::optional<ClassPrior> class_prior{};
  std::optional<Variance> variance{};
  std::optional<Unseen> unseen{};
  std::optional<Probability> min_probability{};
  std::optional<bool> require_evidence{};
  std::optional<Costs> loss{};
};

// The options that turn statistics into predictions, and so can change without the data.
struct Settings {
  Quantity alpha = 1;
  std::optional<Quantity> m;
  Quantity class_alpha;
  ClassPrior class_prior;
  Variance variance = Variance::mle;
  Unseen unseen = Unseen::skip;
  double min_probability = 0;
  bool require_evidence = false;
  Costs loss;

  [[nodiscard]] Settings with(const SettingOptions& options, const Place& place = "options") const;
  void state_priors(const ByName<Stated>& shares, const Place& place);
  // The options that give these settings.
  [[nodiscard]] SettingOptions options() const;

  // Whether a setting lists the classes, and so has to cover any new one.
  [[nodiscard]] bool names_classes() const { return class_prior.rule == ClassPrior::Rule::stated || !loss.empty(); }

  // What smoothing adds to each of K counts. The m-estimate spreads m evenly over them.
  template <Number N>
  [[nodiscard]] N pseudo_count(const N& levels) const {
    return m ? as<N>(*m) / levels : as<N>(alpha);
  }
};

// Gives the number back, or fails unless it lies between 0 and 1.
const Quantity& as_probability(const Stated& stated, const Place& place);

// The sign of sum − 1, where a sum of computed doubles may be off by rounding.
int compare_to_one(const Quantity& sum);

}  // namespace bayeskit
