#include "homework/sheet/worksheet.hpp"

#include <algorithm>
#include <cmath>

#include "homework/sheet/figures.hpp"
#include "homework/sheet/labels.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

Quantity multiply(Values values) {
  Quantity result = 1;
  for (const Quantity& value : values) result *= value;
  return result;
}

Quantity add_up(Values values) {
  Quantity result;
  for (const Quantity& value : values) result += value;
  return result;
}

Quantity divide(Values values) { return values[0] / values[1]; }
Quantity root(Values values) { return sqrt(values[0]); }

}  // namespace

Calculation constant(const Quantity& value) { return {.constant = value}; }
Calculation same_as(Index input) { return {&multiply, {input}}; }
Calculation product_of(std::vector<Index> inputs) { return {&multiply, std::move(inputs)}; }
Calculation sum_of(std::vector<Index> inputs) { return {&add_up, std::move(inputs)}; }
Calculation quotient_of(Index above, Index below) { return {&divide, {above, below}}; }
Calculation root_of(Index input) { return {&root, {input}}; }

std::vector<std::string> Step::choice_names() const {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const Label& choice : choices) names.push_back(choice.spelled());
  return names;
}

bool Step::has_underflowed() const { return log && std::isfinite(*log) && value.sign() == 0; }

std::string decimal_of(const Step& step) {
  const bool is_tiny =
      !step.value.is_exact() && !std::isnormal(step.value.value()) && step.log && std::isfinite(*step.log);
  return is_tiny ? decimal_text_by_log(*step.log) : decimal_text(step.value);
}

Math figure_of(const Step& step) {
  return is_short(step.value) ? figure(step.value) : decimal_figure(decimal_of(step));
}

Math answer_of(const Step& step) {
  if (step.judge) return step.formula;
  if (!step.is_choice()) return std::isnan(step.value.value()) ? word("none") : figure_of(step);
  std::vector<Math> names;
  for (std::size_t i = 0; i < step.choices.size(); ++i) {
    if ((static_cast<std::uint64_t>(step.value.value()) >> i & 1U) != 0)
      names.push_back(word(step.choices[i].spelled()));
  }
  return names.empty() ? word(spelling_of_none(step.choice_names())) : joined(names, ", ");
}

Index Worksheet::add(Step step) {
  limits::check(steps.size() + 1, limits::problem_steps, {"steps in one problem", "一道题的步骤"});
  steps.push_back(std::move(step));
  return static_cast<Index>(steps.size() - 1);
}

Index Worksheet::derive(Step step) {
  step.value = calculate(step.calculation);
  return add(std::move(step));
}

Quantity Worksheet::calculate(const Calculation& calculation) const {
  if (!calculation.rule) return calculation.constant;
  std::vector<Quantity> values;
  values.reserve(calculation.inputs.size());
  for (const Index input : calculation.inputs) values.push_back(steps[input].value);
  return calculation.rule(values);
}

Scale Worksheet::scale_of(std::span<const Index> inputs) const {
  const auto is_probability = [&](Index input) { return steps[input].scale == Scale::probability; };
  return std::ranges::all_of(inputs, is_probability) ? Scale::probability : Scale::amount;
}

}  // namespace bayeskit::homework
