#include "homework/problems/derivation/problem.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "homework/problems/derivation/steps.hpp"
#include "homework/problems/derivation/wording.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimation;

constexpr StepKind map_step{
    "map", {"MAP estimate", "最大后验估计"}, {"Put the data into the estimator.", "把数据代入估计量。"}};
constexpr StepKind moments_step{"moments", {"Moment estimate", "矩估计"}, map_step.idea};

bool asks(const FormulaProblem& problem, std::string_view step) { return std::ranges::contains(problem.ask, step); }

// With `ask`, the steps named are the question, and the solution keeps besides only the lines that lead to them.
void choose_steps(Worksheet& sheet, const FormulaProblem& problem) {
  if (problem.ask.empty()) return;
  std::vector<std::string> names;
  for (Step& step : sheet.steps) {
    if (step.kind == nullptr) continue;
    const std::string name = step.kind->step;
    if (!std::ranges::contains(names, name)) names.push_back(name);
    const bool is_line = name == "likelihood" || name == "logLikelihood" || name == "derivative" || name == "estimator";
    const bool leads_on = is_line ? asks(problem, step.of.empty() ? "mle" : step.of) ||
                                        (step.of != "moments" && asks(problem, "estimator"))
                                  : name == "constant" || (name == "mean" && asks(problem, "moments")) ||
                                        (name == "posterior" && asks(problem, "posteriorMean"));
    step.is_listed = step.is_listed && (asks(problem, name) || leads_on);
    step.is_supplement = !asks(problem, name);
  }
  for (std::size_t i = 0; i < problem.ask.size(); ++i) {
    if (!std::ranges::contains(names, problem.ask[i])) {
      problem.place["ask"][i].reject(problem.ask[i], {"a step of this problem: {names}", "本题的步骤之一：{names}"},
                                     {{"names", names}});
    }
  }
}

// A step's name as it reads inside a sentence.
Text in_sentence(const Phrase& name) {
  Text text = say(name);
  if (!text.english.starts_with("MAP") && !text.english.starts_with("Fisher")) text.english[0] |= 0x20;
  return {"the " + text.english, text.chinese};
}

Text describe_task(const Worksheet& sheet) {
  std::vector<const StepKind*> kinds;
  for (const Step& step : sheet.steps) {
    const bool is_asked = step.kind != nullptr && step.is_listed && !step.is_supplement;
    if (is_asked && !std::ranges::contains(kinds, step.kind)) kinds.push_back(step.kind);
  }
  if (kinds.empty()) return {};
  Text names = in_sentence(kinds[0]->name);
  for (std::size_t i = 1; i < kinds.size(); ++i) {
    names = say(i + 1 < kinds.size() ? Phrase{"{list}, {next}", "{list}、{next}"}
                                     : Phrase{"{list} and {next}", "{list}和{next}"},
                {{"list", names}, {"next", in_sentence(kinds[i]->name)}});
  }
  return say({"Find {names}.", "求{names}。"}, {{"names", names}});
}

// The teacher's formulas for one method, by parameter.
ByName<std::string> answers_for(const LettersProblem& problem, Method method,
                                const std::vector<std::string>& parameters) {
  const Place place = problem.place["answers"];
  const std::array<std::string, 4> methods{"mle", "moments", "map", "posteriorMean"};
  ByName<std::string> found;
  for (const auto& [name, given] : problem.answers) {
    place.allow(name, methods);
    if (name != name_of(method)) continue;
    const auto* lone = std::get_if<std::string>(&given);
    if (lone != nullptr && parameters.size() > 1)
      place[name].reject(*lone, {"an object with a formula for each parameter", "按参数给出公式的对象"});
    found = lone != nullptr ? ByName<std::string>{{parameters[0], *lone}} : std::get<ByName<std::string>>(given);
    for (const auto& each : found) place[name].allow(each.name, parameters);
  }
  return found;
}

// One number for each observation, if that is how the data were given.
std::vector<double> values_in(const estimation::Data& data, const Estimation& estimation) {
  std::vector<double> values;
  const auto* given = std::get_if<estimation::RawData>(&data);
  if (given == nullptr || estimation.options().weights || estimation.model().takes_labels) return {};
  for (const Label& label : *given) {
    const auto number = Quantity::parse(label.spelled());
    if (!number) return {};
    values.push_back(number->value());
  }
  return values;
}

// The numbers that the estimators come to.
void add_estimates(const Draft& draft, const StepKind& kind, std::string_view title,
                   const std::vector<Index>& estimators) {
  for (const Index estimator : estimators) {
    const Step& source = draft.sheet.steps[estimator];
    Step step{.kind = &kind, .parameter = source.parameter, .value = source.value, .calculation = same_as(estimator)};
    step.title = math(title, {parameter_symbol(draft.study().estimation(), source.parameter)});
    draft.sheet.add(std::move(step));
  }
}

// A side step whose algebra grows too large is left out, and the question stands without it.
void add_if_within_reach(const Draft& draft, void (*add)(const Draft&)) {
  try {
    add(draft);
  } catch (const Error& error) {
    if (error.note().code != "formula-too-large") throw;
  }
}

// Marked, but not part of the solution.
void unlist_from(Worksheet& sheet, std::size_t first) {
  for (Step& step : std::span(sheet.steps).subspan(first)) step.is_listed = false;
}

}  // namespace

Worksheet work(const LettersProblem& problem, const Detail& detail) {
  Worksheet sheet;
  const Draft draft{sheet, detail, std::make_shared<Workings>(std::make_shared<Study>(problem))};
  const bool wants_all = draft.wants_all() || !problem.ask.empty();
  const auto add = [&](Method method, const Lines& lines) {
    const ByName<std::string> given = answers_for(problem, method, draft.study().estimation().parameters());
    add_estimators(draft, method, lines, given, problem.place["answers"][name_of(method)]);
  };
  if (wants_all) add_if_within_reach(draft, add_distribution_facts);
  const Lines of_mle = add_lines(draft, Method::mle);
  add(Method::mle, of_mle);
  add(Method::moments, {});
  if (draft.study().estimation().prior() != nullptr) {
    const Lines of_map = add_lines(draft, Method::map);
    add(Method::map, of_map);
    if (wants_all) add_if_within_reach(draft, add_posterior);
    add(Method::posterior_mean, {});
    if (wants_all) add_if_within_reach(draft, add_posterior_facts);
    add_either_lines(draft, of_mle, of_map);
  }
  if (wants_all) add_if_within_reach(draft, add_sampling_facts);
  choose_steps(sheet, problem);
  if (!detail.prose) return sheet;
  sheet.question = describe_question(draft.study(), problem, nullptr);
  add_sentence(sheet.question, describe_task(sheet));
  return sheet;
}

Worksheet work(const DerivationProblem& problem, const Detail& detail) {
  const Place place = problem.place["options"];
  const Estimation estimation(problem.data, typed<estimation::EstimateOptions>({options_in_x(problem, {}), place.path}),
                              place, problem.place["data"]);
  if (estimation.sample().empty())
    problem.place["data"].reject(Value::list(), {"at least one observation", "至少一个观测值"});
  Worksheet sheet;
  const Draft draft{
      sheet, detail,
      std::make_shared<Workings>(std::make_shared<Study>(problem, estimation, values_in(problem.data, estimation)))};
  const bool has_prior = estimation.prior() != nullptr, names_steps = !problem.ask.empty();
  const bool wants_all = detail.tables || !detail.subjects.empty() || names_steps;

  if (wants_all) add_if_within_reach(draft, add_distribution_facts);
  if (!names_steps) unlist_from(sheet, 0);
  const std::size_t first_line = sheet.steps.size();
  const Lines of_mle = add_lines(draft, Method::mle);
  add_mle_steps(sheet, estimation, detail, add_data_estimators(draft, Method::mle, of_mle));
  if (has_prior) {
    if (!asks(problem, "mle")) unlist_from(sheet, first_line);
    const Lines of_map = add_lines(draft, Method::map);
    add_estimates(draft, map_step, "#_MAP", add_data_estimators(draft, Method::map, of_map));
    add_either_lines(draft, of_mle, of_map);
    if (draft.wants_all() || names_steps) add_if_within_reach(draft, add_posterior);
  }
  const std::size_t first_extra = sheet.steps.size();
  if (wants_all) {
    add_estimates(draft, moments_step, "#_MoM", add_data_estimators(draft, Method::moments, {}));
    add_if_within_reach(draft, add_sampling_facts);
  }
  if (!names_steps) unlist_from(sheet, first_extra);
  choose_steps(sheet, problem);
  if (!detail.prose) return sheet;
  sheet.question = describe_question(draft.study(), problem, &problem.data);
  add_sentence(sheet.question,
               names_steps ? describe_task(sheet)
                           : say(has_prior ? Phrase{"Derive the MAP estimate.", "推导最大后验估计。"}
                                           : Phrase{"Derive the maximum-likelihood estimate.", "推导极大似然估计。"}));
  return sheet;
}

void add_posterior_distribution(Worksheet& sheet, const Estimation& estimation, const Detail& detail) {
  if (estimation.prior() == nullptr || !estimation::can_derive(estimation, estimation::Goal::map) ||
      estimation.sample().empty())
    return;
  add_posterior(
      {sheet, detail,
       std::make_shared<Workings>(std::make_shared<Study>(FormulaProblem(), estimation, std::vector<double>()))});
}

}  // namespace bayeskit::homework
