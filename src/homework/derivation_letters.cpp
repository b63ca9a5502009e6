#include "homework/derivation_letters.hpp"

#include <algorithm>
#include <cmath>

namespace bayeskit::homework {

using estimation::Estimation;

Letters::Letters(const Estimation& estimation, const Input& data) : n_(estimation.sample().n.value()) {
  declare_parameters(estimation);
  declare_data(estimation);
  take_sample(estimation, data);
}

// `names` are separated by spaces. The first meaning that a name is given stands.
void Letters::declare(std::string_view names, Meaning meaning) {
  while (!names.empty()) {
    const std::string name(names.substr(0, names.find(' ')));
    names.remove_prefix(std::min(names.size(), name.size() + 1));
    if (std::ranges::find(notation_.variables, name) != notation_.variables.end()) continue;
    notation_.variables.push_back(name);
    meanings_.push_back(meaning);
  }
}

void Letters::declare_parameters(const Estimation& estimation) {
  const auto parameters = estimation.likelihood().working().parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::string symbol = estimation::plain_text(parameters[i].symbol);
    declare(symbol, {i, 1});
    if (symbol.starts_with("p_")) declare("θ" + symbol.substr(1), {i, 1});
    if (estimation.model().name == "custom") continue;
    if (symbol == "v") declare("σ", {i, 0.5});
    if (parameters.size() == 1) declare("θ", {i, 1});
    if (symbol == "μ") center_ = estimation.sample().statistics.mean->value();
  }
}

void Letters::declare_data(const Estimation& estimation) {
  const auto fix = [&](std::string_view names, double value) { declare(names, {Meaning::fixed, value}); };
  const estimation::Model& model = estimation.model();
  const estimation::Sample& sample = estimation.sample();
  if (model.trials > 0) {
    fix("N_H k", sample.sum().value());
    fix("N_T", n_ * model.trials - sample.sum().value());
    if (model.trials > 1) fix("m", model.trials);
  }
  for (std::size_t k = 0; model.name == "categorical" && k < model.parameters.size(); ++k) {
    fix("N_" + std::to_string(k + 1), sample.count(k).value());
  }
  for (const estimation::Term& term : estimation.likelihood().working().terms) {
    if (term.symbol == "S" || term.symbol == R"(\bar{y})")
      fix(term.symbol == "S" ? "S" : "y\u0304 ybar", term.value.value());
  }
  const Input constants = estimation.options()["constants"];
  for (const std::string& name : constants.keys()) fix(name, estimation::read_finite(constants[name]).value());
  struct Known {
    std::string_view option, letter;
    double power;
  };
  for (const Known& known : {Known{"knownMean", "μ", 1},
                             {"knownLogMean", "μ", 1},
                             {"knownVariance", "σ", 0.5},
                             {"knownLogVariance", "σ", 0.5},
                             {"knownStandardDeviation", "σ", 1},
                             {"knownMin", "a", 1},
                             {"knownMax", "b", 1}}) {
    const Input given = estimation.options()[known.option];
    if (given) fix(known.letter, std::pow(estimation::read_finite(given).value(), known.power));
  }
}

// The values themselves if they were given, and otherwise one or two that have the same sufficient statistics.
void Letters::take_sample(const Estimation& estimation, const Input& data) {
  const estimation::Sample& sample = estimation.sample();
  const estimation::Model& model = estimation.model();
  if (data.value().is_numbers() && !estimation.options()["weights"] && !model.takes_labels) {
    values_ = data.numbers();
    return;
  }
  for (const estimation::Observation& each : sample.observations) {
    values_.push_back(each.value.value());
    weights_.push_back(each.weight.value());
  }
  if (!values_.empty()) return;
  if (model.name == "uniform") {
    values_ = {(sample.least ? *sample.least : *sample.greatest).value(),
               (sample.greatest ? *sample.greatest : *sample.least).value()};
  } else {
    const bool has_spread = model.density && model.density->needs_spread && sample.statistics.scatter;
    const double reach = has_spread ? std::sqrt(sample.statistics.scatter->value() / n_) : 0;
    const double mean = sample.statistics.mean.value_or(0).value();
    values_ = {mean - reach, mean + reach};
    for (double& value : values_) value = model.takes_logarithm ? std::exp(value) : value;
  }
  weights_ = {n_ / 2, n_ / 2};
}

Formula Letters::read(std::string_view typed) const {
  const std::string_view trimmed = typed.substr(0, typed.find_last_not_of(' ') + 1);
  for (const std::string_view ending : {"=0", "+const", "+constant", "+C", "+c", "+常数"}) {
    if (!trimmed.ends_with(ending.substr(1))) continue;
    const std::string_view before = trimmed.substr(0, trimmed.size() - ending.size() + 1);
    const auto sign = before.find_last_not_of(' ');

    if (sign != std::string_view::npos && before[sign] == ending[0]) {
      return Formula(before.substr(0, sign), notation_);
    }
  }
  return Formula(typed, notation_);
}

Formula Letters::read_estimator(std::string_view typed) const { return Formula(typed, notation_); }

double Letters::evaluate(const Formula& formula, const Point& point, bool is_s_about_mu) const {
  std::vector<double> variables;
  for (const Meaning& meaning : meanings_) {
    const bool is_moved = is_s_about_mu && center_ && notation_.variables[variables.size()] == "S";
    variables.push_back(meaning.parameter != Meaning::fixed
                            ? std::pow(point[meaning.parameter], meaning.value)
                            : meaning.value + (is_moved ? n_ * std::pow(point[0] - *center_, 2) : 0));
  }
  return formula(variables, {values_, weights_});
}

bool Letters::uses_parameter(const Formula& formula, std::size_t parameter) const {
  for (std::size_t slot = 0; slot < meanings_.size(); ++slot) {
    if (meanings_[slot].parameter == parameter && formula.uses(slot)) return true;
  }
  return false;
}

Text Letters::notation() const {
  return say({"Use the data's numbers, or these letters: {letters}, n, and Σx or x̄ (typed as sum x or xbar).",
              "可直接代入数据，也可使用这些字母：{letters}、n，以及 Σx 或 x̄（可输入 sum x 或 xbar）。"},
             {{"letters", notation_.variables}});
}

}  // namespace bayeskit::homework
