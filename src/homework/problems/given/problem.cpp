#include "homework/problems/given/problem.hpp"

#include <algorithm>

#include "homework/problems/classify_steps.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/problems/posterior_steps.hpp"
#include "homework/sheet/address.hpp"
#include "support/sort.hpp"

namespace bayeskit::homework {
namespace {

// The decision on the priors alone. It is the task where nothing can be observed, and otherwise only marked.
void add_prior_risks(Worksheet& sheet, Model& model, bool is_the_task, const Detail& detail) {
  const std::vector<Index> priors = all_ids(model.predictor().classes());  // which are the first steps
  const std::size_t first = sheet.steps.size();
  add_risk_steps(sheet, model.predictor().loss(), priors, nullptr, detail);
  for (std::size_t i = is_the_task ? 0 : first; i < sheet.steps.size(); ++i) {
    sheet.steps[i].is_listed = is_the_task && i >= first;
  }
}

// A misspelt value would silently get whatever probability the listed ones leave over.
void doubt_unlisted_values(Worksheet& sheet, const GivenProblem& problem) {
  constexpr Message unlisted{
      "unlisted-value",
      "\"{value}\" is not among the values given for {column} ({listed}), so it has the probability that they leave over.",
      "“{value}”不在 {column} 已给出的取值（{listed}）之中，因此取其余的概率。"};
  for (const Note& implied : sheet.notes) {
    if (implied.code != "implied-complement") continue;
    const Label column = detail_of(implied, "column");
    const Label value = detail_of(implied, "value");
    std::vector<std::string> listed;
    for (const auto& of_class : item_named(problem.likelihoods, column.string)) {
      for (const auto& figure : of_class.value.figures) {
        if (!std::ranges::contains(listed, figure.name)) listed.push_back(figure.name);
      }
    }
    if (!listed.empty() && !std::ranges::contains(listed, loosely(value.spelled()), loosely))
      sheet.doubts.push_back(note(unlisted, {{"value", value}, {"column", column}, {"listed", listed}}));
  }
}

}  // namespace

Label GivenProblem::prior(const Label& label) const { return priors ? item_named(*priors, label.spelled()) : Label(); }

Label GivenProblem::cost(const Label& decision, const Label& truth) const {
  return loss ? item_named(item_named(*loss, decision.spelled()), truth.spelled()) : Label();
}

Label GivenProblem::asked(std::string_view column) const {
  return query ? label_of(Cell(item_named(*query, column))) : Label();
}

const WrittenDistribution& GivenProblem::distribution(std::string_view column, const Label& label) const {
  return item_named(item_named(likelihoods, column), label.spelled());
}

GivenWork work_in_numbers(const GivenProblem& problem, const algebra::Values& letters, const Detail& detail) {
  const std::optional<NamedCells> query = query_of(problem, letters);
  const bool is_loss_alone = problem.is_loss_alone();
  const std::shared_ptr<Model> model = Model::from_probabilities(probabilities_of(problem, letters));
  GivenWork work{classify_steps(model, query, detail)};
  Worksheet& sheet = work.sheet;
  doubt_unlisted_values(sheet, problem);
  const bool wants_decisions = !query || detail.tables;
  if (!wants_decisions && !problem.loss && letters.known.empty()) return work;

  const decisions::Question question = decisions::question_of(*model);
  work.symbols.emplace(question, problem, letters);
  const std::size_t before = sheet.steps.size();
  work.asks_for_errors = wants_decisions && !is_loss_alone && add_decision_steps(work, question, detail);
  // A query is the task if there is one, and otherwise the errors are. The rest can still be answered.
  for (std::size_t i = 0; work.asks_for_errors && i < sheet.steps.size(); ++i) {
    if ((i >= before) == query.has_value()) sheet.steps[i].is_listed = false;
  }
  if (!query && problem.loss && !is_loss_alone) add_prior_risks(sheet, *model, problem.likelihoods.empty(), detail);
  if (is_loss_alone) sheet.steps.clear();
  const std::size_t first_threshold = sheet.steps.size();
  if (problem.loss || detail.tables) add_thresholds(work, question.rule);
  for (Step& step : std::span(sheet.steps).subspan(first_threshold)) step.is_listed = is_loss_alone;
  return work;
}

Worksheet work(const GivenProblem& problem, const Detail& detail) {
  if (problem.letters) return work_in_letters(problem, detail);
  GivenWork work = work_in_numbers(problem, {}, detail);
  if (detail.prose) describe_given(work.sheet, problem, work.asks_for_errors);
  return std::move(work.sheet);
}

}  // namespace bayeskit::homework
