#include "homework/problems/derivation/fact.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "homework/problems/derivation/wording.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

constexpr std::size_t longest_listed = 150;

// A sample, and a point at which the parameters are put.
struct Setting {
  const Case* on;
  std::span<const double> point;

  [[nodiscard]] double value_of(const Expr& expr) const { return evaluate(expr, on->at(point), on->trial.values[0]); }
};

// A problem's own data give n and its letters throughout, so that an answer may have their figures.
std::vector<Setting> settings_of(Study& study, bool is_of_sample, std::size_t count = ordinary_trials) {
  if (is_of_sample && study.own() != nullptr) return {{study.own(), {}}};
  std::vector<Setting> settings;
  for (const Case* each : study.ordinary(count)) {
    if (each != study.own())
      settings.push_back(
          {study.own() != nullptr ? study.own() : each, is_of_sample ? std::span<const double>() : each->trial.truth});
  }
  return settings;
}

std::optional<Setting> refute(Study& study, const Formula& formula, const Expr& value, bool is_of_sample) {
  for (const Setting& setting : settings_of(study, is_of_sample)) {
    const double right = setting.value_of(value);
    const double own =
        study.vocabulary().function_of(formula, *setting.on)({setting.point.begin(), setting.point.end()});
    if (std::isfinite(right) && !algebra::is_close(own, right, 1e-6)) return setting;
  }
  return {};
}

Mark judge_fact(Study& study, const Fact& fact, const Formula& formula) {
  const std::vector<std::string>& names = study.vocabulary().notation().variables;
  for (std::size_t slot = 0; fact.unusable && slot < names.size(); ++slot) {
    if (names[slot] != fact.unusable->name() || !formula.uses(slot)) continue;
    return {.remark = say(
                {"Give the value of {letter}, without that letter.", "请写出 {letter} 的值，其中不能再含这个字母。"},
                {{"letter", names[slot]}})};
  }
  const auto counter = refute(study, formula, fact.value, fact.is_of_sample);
  if (!counter) return {Verdict::correct};
  Mark mark;
  for (const auto& [cause, value] : fact.slips) {
    if (std::isfinite(counter->value_of(value)) && !refute(study, formula, value, fact.is_of_sample))
      mark.causes.push_back(cause);
  }
  const double own =
      study.vocabulary().function_of(formula, *counter->on)({counter->point.begin(), counter->point.end()});
  mark.remark = say(std::isfinite(own) ? Phrase{"For {setting}, it gives {own}, but the value is {right}.",
                                                "取 {setting} 时，它的值为 {own}，而应为 {right}。"}
                                       : Phrase{"For {setting}, it is undefined, but the value is {right}.",
                                                "取 {setting} 时，它没有定义，而应为 {right}。"},
                    {{"setting", counter->on->describe(counter->point)},
                     {"own", format_number(own, 6)},
                     {"right", format_number(counter->value_of(fact.value), 6)}});
  return mark;
}

}  // namespace

void add_fact(const Draft& draft, Step step, const Fact& fact) {
  Study& study = draft.study();
  const auto has_value = [&](const Setting& setting) { return std::isfinite(setting.value_of(fact.value)); };
  if (std::ranges::none_of(settings_of(study, fact.is_of_sample), has_value)) return;
  const Math shown = study.posed().print(fact.value);
  step.is_listed = step.is_listed && can_be_typed(fact.value) && shown.text.size() <= longest_listed;
  step.is_supplement = true;
  if (draft.detail.prose)
    step.notation = fact.is_of_sample ? explain_notation(study, false) : explain_parameter_notation(study);
  Notation notation = fact.is_of_sample ? study.vocabulary().data_notation() : study.vocabulary().notation();
  notation.has_free_observation = notation.has_free_observation || fact.value.has(algebra::observation());
  const Judge judge = [shared = draft.workings->study, fact, notation](const std::string& typed, auto /*wrong*/) {
    std::vector<Formula> sides = Formula::sides(typed, notation);
    // The first word of "mean = θ/2" names the answer, and is not the sample's mean.
    const bool opens_with_name = sides.size() > 1 && sides[0].nodes().back().operation == Formula::Operation::mean;
    if (opens_with_name && !fact.is_of_sample) sides.erase(sides.begin());
    return worst_of(sides, [&](const Formula& side) { return judge_fact(*shared, fact, side); });
  };
  draft.add(std::move(step), judge, [shown] { return Math(shown); });
}

std::optional<Expr> at_ordinary_point(Study& study,
                                      const std::function<std::optional<Expr>(const algebra::Values&)>& find) {
  std::optional<Expr> first;
  for (const Setting& setting : settings_of(study, false, 5)) {
    try {
      const std::optional<Expr> found = find(setting.on->at(setting.point));
      if (found && can_be_typed(*found)) return found;
      if (!first) first = found;
    } catch (const Error&) {
      break;  // the algebra grew too large
    }
  }
  return first;
}

}  // namespace bayeskit::homework
