#include <algorithm>

#include "homework/problems/classify_steps.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/problems/given/typed_density.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/problems/posterior_steps.hpp"
#include "homework/sheet/address.hpp"
#include "support/sort.hpp"
#include "support/untyped.hpp"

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
void doubt_unlisted_values(Worksheet& sheet, const Input& problem) {
  constexpr Message unlisted{
      "unlisted-value",
      "\"{value}\" is not among the values given for {column} ({listed}), so it has the probability that they leave over.",
      "“{value}”不在 {column} 已给出的取值（{listed}）之中，因此取其余的概率。"};
  for (const Note& implied : sheet.notes) {
    if (implied.code != "implied-complement") continue;
    const Value column = implied.details.get("column");
    const Value value = implied.details.get("value");
    const Value by_class = problem["likelihoods"].value().get(column.string());
    std::vector<std::string> listed;
    for (std::size_t c = 0; c < by_class.size(); ++c) {
      const Value table = by_class.at(c);
      for (const std::string& key : table.keys()) {
        if (std::ranges::find(listed, key) == listed.end()) listed.push_back(key);
      }
    }
    if (!listed.empty() && std::ranges::find(listed, loosely(value.spelled()), loosely) == listed.end())
      sheet.doubts.push_back(note(unlisted, {{"value", value}, {"column", column}, {"listed", listed}}));
  }
}

// A threshold does not depend on the priors, so a loss alone may stand with any. Its classes are those that it prices.
Input with_some_priors(const Input& problem) {
  Value priors = Value::object();
  const Value loss = problem["loss"].value();
  for (std::size_t d = 0; d < loss.size(); ++d) {
    for (const Value row = loss.at(d); const std::string& truth : row.keys()) priors.set(truth, "1/2");
  }
  if (priors.size() != 2) problem["priors"].reject({"an object of probabilities by class", "各类别的先验概率"});
  return {Value(problem.value()).set("priors", priors), problem.path()};
}

}  // namespace

GivenWork work_in_numbers(const Input& numbers, const Input& stated, const algebra::Values& letters,
                          const Detail& detail) {
  const Input query = numbers["query"];
  const bool has_columns = numbers["likelihoods"].value().size() > 0;
  const bool is_loss_alone = !numbers["priors"] && numbers["loss"] && !has_columns && !query;
  const std::shared_ptr<Model> model =
      Model::from_probabilities(is_loss_alone ? with_some_priors(numbers) : numbers, read_typed_density);
  GivenWork work{classify_steps(model, query ? std::optional(typed<NamedCells>(query)) : std::nullopt, detail)};
  Worksheet& sheet = work.sheet;
  doubt_unlisted_values(sheet, numbers);
  const bool wants_decisions = !query || detail.tables;
  if (!wants_decisions && !numbers["loss"] && letters.known.empty()) return work;

  const decisions::Question question = decisions::question_of(*model);
  work.symbols.emplace(question, stated, letters);
  const std::size_t before = sheet.steps.size();
  work.asks_for_errors = wants_decisions && !is_loss_alone && add_decision_steps(work, question, detail);
  // A query is the task if there is one, and otherwise the errors are. The rest can still be answered.
  for (std::size_t i = 0; work.asks_for_errors && i < sheet.steps.size(); ++i) {
    if ((i >= before) == static_cast<bool>(query)) sheet.steps[i].is_listed = false;
  }
  if (!query && numbers["loss"] && !is_loss_alone) add_prior_risks(sheet, *model, !has_columns, detail);
  if (is_loss_alone) sheet.steps.clear();
  const std::size_t first_threshold = sheet.steps.size();
  if (numbers["loss"] || detail.tables) add_thresholds(work, question.rule);
  for (Step& step : std::span(sheet.steps).subspan(first_threshold)) step.is_listed = is_loss_alone;
  return work;
}

Worksheet work_given(const Input& problem, const Detail& detail) {
  problem.allow({"kind", "priors", "likelihoods", "loss", "query", "letters"});
  if (problem["letters"]) return work_in_letters(problem, detail);
  GivenWork work = work_in_numbers(problem, problem, {}, detail);
  if (detail.prose) describe_given(work.sheet, problem, work.asks_for_errors);
  return std::move(work.sheet);
}

}  // namespace bayeskit::homework
