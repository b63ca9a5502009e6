#include "homework/problems/derivation_letters.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "support/parse_double.hpp"

namespace bayeskit::homework {

namespace {

using estimation::Estimation;
using Operation = Formula::Operation;

bool is_number(const Formula::Node& node, double value) {
  return node.operation == Operation::number && node.number.value() == value;
}

// A 1 or a 2 is as likely to belong to the general formula.
bool has_telling_number(const Formula& formula) {
  return std::ranges::any_of(formula.nodes(), [](const Formula::Node& node) {
    return node.operation == Operation::number && !is_number(node, 1) && !is_number(node, 2);
  });
}

}  // namespace

Letters::Letters(const Estimation& estimation, const Input& data)
    : n_(estimation.sample().n.value()), is_custom_(estimation.model().is_formula) {
  declare_parameters(estimation);
  declare_data(estimation);
  take_sample(estimation, data);
  add_statistics();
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
    if (estimation.model().is_formula) continue;
    if (symbol == "v") declare("σ", {i, 0.5});
    if (parameters.size() == 1) declare("θ", {i, 1});
    if (symbol == "μ") center_ = estimation.sample().statistics.mean->value();
  }
}

void Letters::declare_data(const Estimation& estimation) {
  const auto fix = [&](std::string_view names, double value) { declare(names, {Meaning::fixed, value}); };
  const auto count = [&](std::string_view names, double value) { declare(names, {Meaning::fixed, value, true}); };
  const estimation::SamplingModel& model = estimation.model();
  const estimation::SampleStatistics& sample = estimation.sample();
  if (model.trials > 0) {
    count("N_H k", sample.sum().value());
    count("N_T", n_ * model.trials - sample.sum().value());
    if (model.trials > 1) fix("m", model.trials);
  }
  for (std::size_t k = 0; model.trials == 0 && k < model.labels().size(); ++k) {
    count("N_" + std::to_string(k + 1), sample.count(k).value());
  }
  for (const estimation::Coefficient& term : estimation.likelihood().working().terms) {
    if (term.symbol == "S" || term.symbol == R"(\bar{y})")
      count(term.symbol == "S" ? "S" : "y\u0304 ybar", term.value.value());
  }
  for (const auto& [option, what, value] : model.letters)
    fix(base_of(what).name(), std::pow(value.value(), 1 / algebra::evaluate(exponent_of(what))));
}

// The values themselves if they were given, and otherwise one or two that have the same sufficient statistics.
void Letters::take_sample(const Estimation& estimation, const Input& data) {
  const estimation::SampleStatistics& sample = estimation.sample();
  const estimation::SamplingModel& model = estimation.model();
  if (data.value().is_numbers() && !estimation.options().weights && !model.takes_labels) {
    values_ = data.numbers();
    return;
  }
  for (std::size_t k = 0; model.trials == 0 && k < model.labels().size(); ++k) {
    if (sample.count(k).sign() == 0) continue;
    values_.push_back(parse_double(model.labels()[k]).value_or(NAN));
    weights_.push_back(sample.count(k).value());
  }
  if (!values_.empty()) return;
  for (const estimation::Observation& each : sample.observations) {
    values_.push_back(each.value.value());
    weights_.push_back(each.weight.value());
  }
  if (!values_.empty()) return;
  if (model.estimates_ends) {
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

// The figures that a student works out on the way.
void Letters::add_statistics() {
  static const std::vector<Formula> statistics = [] {
    std::vector<Formula> formulas;
    for (const char* text : {"n", "n/2", "Σx", "Σx - n", "Σx + n", "mean", "Σx^2", "Σx^2/n", "Σ(x - mean)^2", "Σ|x|",
                             "Σ ln x", "-Σ ln x", "mean(ln x)", "Σ(ln x)^2", "min", "max"}) {
      formulas.emplace_back(text, Notation{.sample = true});
    }
    return formulas;
  }();
  const auto scatter = std::ranges::find(notation_.variables, "S");
  if (scatter != notation_.variables.end()) {
    meanings_.push_back(
        {Meaning::fixed, meanings_[static_cast<std::size_t>(scatter - notation_.variables.begin())].value / 2, true});
  }
  for (const Formula& statistic : statistics)
    meanings_.push_back({Meaning::fixed, statistic({}, {values_, weights_}), true});
}

std::vector<Formula> Letters::read(std::string_view typed) const {
  const std::string_view trimmed = typed.substr(0, typed.find_last_not_of(' ') + 1);
  for (const std::string_view ending : {"=0", "+const", "+constant", "+C", "+c", "+常数"}) {
    if (!trimmed.ends_with(ending.substr(1))) continue;
    const std::string_view before = trimmed.substr(0, trimmed.size() - ending.size() + 1);
    const auto sign = before.find_last_not_of(' ');
    if (sign != std::string_view::npos && before[sign] == ending[0]) typed = before.substr(0, sign);
  }
  std::vector<Formula> sides = Formula::sides(typed, notation_);
  const auto is_zero = [](const Formula& side) { return side.nodes().size() == 1 && is_number(side.nodes()[0], 0); };
  if (!std::ranges::all_of(sides, is_zero)) std::erase_if(sides, is_zero);
  return sides;
}

std::vector<Formula> Letters::read_estimator(std::string_view typed) const { return Formula::sides(typed, notation_); }

std::vector<double> Letters::variables_at(const Point& point, bool is_s_about_mu) const {
  std::vector<double> variables;
  variables.reserve(meanings_.size());
  for (const Meaning& meaning : meanings_) {
    const std::size_t slot = variables.size();
    const bool is_moved =
        is_s_about_mu && center_ && slot < notation_.variables.size() && notation_.variables[slot] == "S";
    variables.push_back(meaning.parameter != Meaning::fixed
                            ? std::pow(point[meaning.parameter], meaning.value)
                            : meaning.value + (is_moved ? n_ * std::pow(point[0] - *center_, 2) : 0));
  }
  return variables;
}

double Letters::evaluate(const Formula& formula, const Point& point, bool is_s_about_mu) const {
  return formula(variables_at(point, is_s_about_mu), {values_, weights_});
}

bool Letters::overflows(const Formula& formula, const Point& point) const {
  return !formula.within_range(variables_at(point, false), {values_, weights_});
}

bool Letters::is_in_figures(const Formula& formula) const {
  bool has_size = false;
  std::vector<double> unwritten = values_;
  for (const Formula::Node& node : formula.nodes()) {
    if (node.operation == Operation::observation) return false;
    if (node.operation == Operation::variable && meanings_[node.left].is_statistic) return false;
    has_size = has_size || node.operation == Operation::size;
    const auto value = std::ranges::find_if(unwritten, [&](double x) { return is_number(node, std::abs(x)); });
    if (value != unwritten.end()) unwritten.erase(value);
  }
  // The statistics of a question's own family are on no list, so its figures cannot be traced to them.
  if (is_custom_ && has_telling_number(formula)) return true;
  return !has_size || (unwritten.empty() && weights_.empty() && values_.size() > 2);
}

bool Letters::has_figures(const Formula& formula) const {
  return is_in_figures(formula) || has_telling_number(formula);
}

bool Letters::any_generalisation(const Formula& formula, const std::function<bool(const Formula&)>& holds) const {
  constexpr std::size_t most_attempts = 1000;
  const std::span<const Formula::Node> typed = formula.nodes();
  // Each part without a letter, such as 12 or (2 + 3 + 7), with each statistic that it equals.
  std::vector<std::pair<std::size_t, std::uint32_t>> choices;
  std::vector<bool> is_figure;
  for (const Formula::Node& node : typed) {
    const std::size_t index = is_figure.size();
    is_figure.push_back(node.operation == Operation::number ||
                        (node.operation >= Operation::negate && is_figure[node.left] && is_figure[node.right]));
    if (!is_figure.back()) continue;
    const double value = evaluate(Formula({typed.begin(), typed.begin() + std::ssize(is_figure)}, notation_),
                                  Point(meanings_.size()), false);
    for (std::uint32_t slot = 0; slot < meanings_.size(); ++slot) {
      const Meaning& meaning = meanings_[slot];
      if (meaning.is_statistic && std::abs(meaning.value - value) <= 1e-5 * std::abs(value))
        choices.emplace_back(index, slot);
    }
  }

  // Fewest replacements first.
  std::vector<std::pair<std::vector<Formula::Node>, std::size_t>> queue{{{typed.begin(), typed.end()}, 0}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (std::size_t i = queue[next].second; i < choices.size() && queue.size() < most_attempts; ++i) {
      std::vector<Formula::Node> nodes = queue[next].first;
      const auto [index, slot] = choices[i];
      if (nodes[index].operation == Operation::variable) continue;
      nodes[index] = {Operation::variable, slot};
      if (holds(Formula(nodes, notation_))) return true;
      queue.emplace_back(std::move(nodes), i + 1);
    }
  }
  return false;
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
