#include "homework/problems/derivation/problem.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "homework/problems/derivation/asking.hpp"
#include "homework/problems/derivation/steps.hpp"
#include "homework/problems/derivation/wording.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimation;

constexpr StepKind map_step{
    "map", {"MAP estimate", "最大后验估计"}, {"Put the data into the estimator.", "把数据代入估计量。"}};
constexpr StepKind moments_step{"moments", {"Moment estimate", "矩估计"}, map_step.idea};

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

Worksheet work(const LettersProblem& problem, const Detail& wanted) {
  const Asking asking(problem);
  const Detail detail = asking.with_subjects(wanted);
  Worksheet sheet;
  const Draft draft{sheet, detail, std::make_shared<Workings>(std::make_shared<Study>(problem))};
  const auto add = [&](Method method, const Lines& lines) {
    const ByName<std::string> given = answers_for(problem, method, draft.study().estimation().parameters());
    add_estimators(draft, method, lines, given, problem.place["answers"][name_of(method)]);
  };
  add_if_within_reach(draft, add_distribution_facts);
  const Lines of_mle = add_lines(draft, Method::mle);
  add(Method::mle, of_mle);
  add(Method::moments, {});
  if (draft.study().estimation().prior() != nullptr) {
    const Lines of_map = add_lines(draft, Method::map);
    add(Method::map, of_map);
    add_if_within_reach(draft, add_posterior);
    add(Method::posterior_mean, {});
    add_if_within_reach(draft, add_posterior_facts);
    add_either_lines(draft, of_mle, of_map);
  }
  add_if_within_reach(draft, add_sampling_facts);
  asking.choose_steps(sheet);
  if (!detail.prose) return sheet;
  sheet.question = describe_question(draft.study(), nullptr);
  add_sentence(sheet.question, asking.describe_task(sheet));
  return sheet;
}

Worksheet work(const DerivationProblem& problem, const Detail& wanted) {
  const Asking asking(problem);
  const Detail detail = asking.with_subjects(wanted);
  const Place place = problem.place["options"];
  const Estimation estimation(problem.data, options_in_x(problem, problem.options, {}), place, problem.place["data"]);
  if (estimation.sample().empty())
    problem.place["data"].reject(std::vector<Label>(), {"at least one observation", "至少一个观测值"});
  Worksheet sheet;
  const Draft draft{sheet, detail,
                    std::make_shared<Workings>(std::make_shared<Study>(problem, problem.options, estimation,
                                                                       values_in(problem.data, estimation)))};
  const bool has_prior = estimation.prior() != nullptr, names_steps = !problem.ask.empty();
  const bool wants_all = detail.tables || !detail.subjects.empty() || names_steps;

  add_if_within_reach(draft, add_distribution_facts);
  if (!names_steps) unlist_from(sheet, 0);
  const std::size_t first_line = sheet.steps.size();
  const Lines of_mle = add_lines(draft, Method::mle);
  add_mle_steps(sheet, estimation, detail, add_data_estimators(draft, Method::mle, of_mle));
  if (has_prior) {
    if (!asking.names("mle")) unlist_from(sheet, first_line);
    const Lines of_map = add_lines(draft, Method::map);
    add_estimates(draft, map_step, "#_MAP", add_data_estimators(draft, Method::map, of_map));
    add_either_lines(draft, of_mle, of_map);
    add_if_within_reach(draft, add_posterior);
  }
  const std::size_t first_extra = sheet.steps.size();
  if (wants_all) {
    add_estimates(draft, moments_step, "#_MoM", add_data_estimators(draft, Method::moments, {}));
    add_if_within_reach(draft, add_sampling_facts);
    for (const auto& function : draft.subjects(true)) add_function_steps(sheet, estimation, function.name, "of", true);
  }
  if (!names_steps) unlist_from(sheet, first_extra);
  asking.choose_steps(sheet);
  if (!detail.prose) return sheet;
  sheet.question = describe_question(draft.study(), &problem.data);
  add_sentence(sheet.question,
               names_steps ? asking.describe_task(sheet)
                           : say(has_prior ? Phrase{"Derive the MAP estimate.", "推导最大后验估计。"}
                                           : Phrase{"Derive the maximum-likelihood estimate.", "推导极大似然估计。"}));
  return sheet;
}

void add_posterior_distribution(Worksheet& sheet, const Estimation& estimation, const Detail& detail) {
  if (estimation.prior() == nullptr || !estimation::can_derive(estimation, estimation::Goal::map) ||
      estimation.sample().empty())
    return;
  add_posterior({sheet, detail,
                 std::make_shared<Workings>(
                     std::make_shared<Study>(FormulaProblem(), WrittenOptions(), estimation, std::vector<double>()))});
}

}  // namespace bayeskit::homework
