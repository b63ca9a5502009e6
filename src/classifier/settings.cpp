#include "classifier/settings.hpp"

#include <algorithm>

#include "support/limits.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {
namespace {

constexpr std::array<std::string_view, 2> variance_names{"mle", "unbiased"};
constexpr std::array<std::string_view, 3> unseen_names{"skip", "smooth", "error"};

constexpr Message alpha_and_m{"conflicting-options", "alpha and m are two kinds of smoothing. Give only one.",
                              "alpha 和 m 是两种不同的平滑方法，只能给出其中一个。"};
constexpr Message prior_sum{"invalid-probabilities",
                            "The probabilities in {option} add up to {sum}, and must add up to 1.",
                            "{option} 中的概率之和为 {sum}，应为 1。"};

Quantity read_amount(const Input& input) {
  Quantity amount = read_quantity(input);
  if (amount.sign() < 0) input.reject({"zero or more", "非负数"});
  if (amount.value() > limits::magnitude) input.reject({"at most 1e100", "不超过 1e100 的数"});
  // Any less could make a smoothed probability underflow to the zero that smoothing is there to prevent.
  if (amount.sign() > 0 && amount.value() < 1 / limits::magnitude)
    input.reject({"zero or at least 1e-100", " 0 或不小于 1e-100 的数"});
  return amount;
}

// A number where that says it exactly, and otherwise the fraction.
Value as_option(const Quantity& amount) {
  const Quantity decimal = Quantity::decimal(amount.value());
  return !amount.is_exact() || (decimal.is_exact() && decimal == amount) ? Value(amount.value()) : Value(amount.text());
}

}  // namespace

Quantity read_probability(const Input& input) {
  Quantity probability = read_quantity(input);
  if (probability < 0 || probability > 1) input.reject({"between 0 and 1", " 0 到 1 之间的数"});
  return probability;
}

int compare_to_one(const Quantity& sum) { return std::abs(sum.value() - 1) < 1e-9 ? 0 : (sum - 1).sign(); }

void Settings::set_class_prior(const Input& prior) {
  if (prior && prior.value() != "uniform") {
    if (!prior.value().is_object())
      prior.reject({"\"uniform\" or an object of probabilities by class", "“uniform”或各类别的概率"});
    Quantity sum;
    for (std::size_t i = 0; i < prior.keys().size(); ++i) sum += read_probability(prior.field(i));
    if (compare_to_one(sum) != 0) fail(prior_sum, {{"option", prior.path()}, {"sum", sum}});
  }
  class_prior = prior.value();
}

void Settings::override_with(const Input& options) {
  if (const Input given = options["preset"]) {
    std::array<std::string_view, presets.size()> names;
    std::ranges::transform(presets, names.begin(), &Preset::name);
    const Preset& preset = presets[given.choice(names)];
    alpha = preset.alpha;
    m.reset();
    class_alpha = preset.class_alpha;
    variance = preset.variance;
  }
  if (options["alpha"] && options["m"]) fail(alpha_and_m);
  if (const Input given = options["alpha"]) {
    alpha = read_amount(given);
    m.reset();
  }
  if (const Input given = options["m"]) m = read_amount(given);
  if (const Input given = options["classAlpha"]) class_alpha = read_amount(given);
  if (const Input given = options["variance"]) variance = static_cast<Variance>(given.choice(variance_names));
  if (const Input given = options["unseen"]) unseen = static_cast<Unseen>(given.choice(unseen_names));
  if (const Input given = options["minProbability"]) min_probability = given.probability();
  if (const Input given = options["requireEvidence"]) require_evidence = given.boolean();
  // For these two, a null that is written out removes the setting.
  for (const std::string& key : options.keys()) {
    if (key == "classPrior") {
      set_class_prior(options[key]);
    } else if (key == "loss") {
      const Input table = options[key];
      for (std::size_t i = 0; i < table.keys().size(); ++i) {
        const Input row = table.field(i);
        for (std::size_t j = 0; j < row.keys().size(); ++j) read_quantity(row.field(j));
      }
      loss = table.keys().empty() ? Value() : table.value();
    }
  }
}

bool Settings::estimates_like(const Settings& other) const {
  return m.has_value() == other.m.has_value() && m.value_or(alpha) == other.m.value_or(other.alpha) &&
         class_alpha == other.class_alpha && class_prior == other.class_prior && variance == other.variance;
}

Value to_value(const Settings& settings) {
  return Value::object({{settings.m ? "m" : "alpha", as_option(settings.m.value_or(settings.alpha))},
                        {"classAlpha", as_option(settings.class_alpha)},
                        {"classPrior", settings.class_prior},
                        {"variance", variance_names[static_cast<std::size_t>(settings.variance)]},
                        {"unseen", unseen_names[static_cast<std::size_t>(settings.unseen)]},
                        {"minProbability", settings.min_probability},
                        {"requireEvidence", settings.require_evidence},
                        {"loss", settings.loss}});
}

}  // namespace bayeskit
