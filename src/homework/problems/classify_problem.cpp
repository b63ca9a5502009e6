#include "homework/problems/classify_problem.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "homework/problems/classify_rules.hpp"
#include "homework/problems/classify_steps.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/problems/parted_words.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

std::shared_ptr<Model> fit_as_typed(LabelTable& table, FitOptions options) {
  table.reading.signs = false;  // courses count only words
  // A problem's table is typed by a person, so its cells are read as a pasted table's are.
  options.ignore_case = options.ignore_case.value_or(true);
  std::shared_ptr<Model> model = Model::fit(table, options);
  model->schema().takes_nearest = false;  // no course teaches that, and stored problems must keep their answers
  return model;
}

std::optional<NamedCells> query_of(const ClassifyProblem& problem, Model& model) {
  if (!problem.query) return std::nullopt;
  if (const auto* row = std::get_if<NamedCells>(&*problem.query)) return *row;
  const auto inputs = model.schema().inputs();
  const auto& document = std::get<StoredCell>(*problem.query);
  if (inputs.size() != 1 || inputs[0]->kind != ColumnKind::words)
    problem.place["query"].reject(document.spelled(), {"an object of cells", "由单元格组成的对象"});
  return NamedCells{{inputs[0]->name, document}};
}

void describe(Worksheet& sheet, Model& model, const ClassifyProblem& problem) {
  const auto* row = problem.query ? std::get_if<NamedCells>(&*problem.query) : nullptr;
  sheet.question =
      problem.query
          ? say({"Use Naive Bayes to predict {target} for this case: {query}.",
                 "用朴素贝叶斯预测下列样本的 {target}：{query}。"},
                {{"target", model.schema().target},
                 {"query", row != nullptr ? describe_row(*row) : std::get<StoredCell>(*problem.query).spelled()}})
          : say({"Estimate every parameter of a Naive Bayes model of {target}.",
                 "估计预测 {target} 的朴素贝叶斯模型的全部参数。"},
                {{"target", model.schema().target}});
  if (const Text rules = describe_rules(model, problem.options); !rules.english.empty())
    add_sentence(sheet.question, say({"Rules: {rules}.", "规定：{rules}。"}, {{"rules", rules}}));
  sheet.table.push_back(problem.table.names);
  for (const std::vector<StoredCell>& cells : problem.table.cells) {
    sheet.table.emplace_back();
    for (const StoredCell& cell : cells) sheet.table.back().push_back(cell.spelled());
  }
  for (const Note& note : model.notes()) {
    const auto is_same = [&](const Note& other) { return other.message.english == note.message.english; };
    if (std::ranges::none_of(sheet.notes, is_same)) sheet.notes.push_back(note);
  }
}

// What the worksheets of a problem's conventions share.
struct Fitted {
  ClassifyProblem problem;
  std::shared_ptr<Model> model = fit_as_typed(problem.table, problem.options);
  Settings settings = model->settings();
  std::optional<NamedCells> query = query_of(problem, *model);
  std::optional<TableRows> rows{};

  [[nodiscard]] Worksheet steps(const Detail& detail) const {
    return classify_steps(model, query, detail, rows ? &*rows : nullptr);
  }

  [[nodiscard]] Worksheet steps_under(const RuleChanges& changes, const Detail& detail) const {
    if (changes.columns)
      return work({problem.table, with_changes(problem.options, changes), problem.query, problem.place}, detail);
    // Settings change without the table being counted again.
    model->configure(with_changes({.target = {}, .settings = settings.options()}, changes).settings);
    return steps(detail);
  }
};

}  // namespace

Worksheet work(const ClassifyProblem& problem, const Detail& detail) {
  if (problem.table.rows == 0)
    problem.place["table"].reject(std::vector<Label>(), {"a table with at least one row", "至少有一行的表"});
  limits::check(problem.table.rows, limits::problem_rows, {"rows in one problem", "一道题的行"});
  const auto fitted = std::make_shared<Fitted>(with_words_parted(problem));
  Model& model = *fitted->model;
  if (detail.slips || detail.prose) fitted->rows.emplace(model, fitted->problem.table);
  Worksheet sheet = fitted->steps(detail);
  // It is asked only by name.
  if (detail.tables && model.predictor().classes() == 2 && !model.schema().gaussians.empty()) {
    const decisions::Question question = decisions::question_of(model);
    if (add_joint_boundary(sheet, question, {question, GivenProblem(), {}}, detail))
      sheet.steps.back().is_listed = false;
  }
  if (detail.prose) describe(sheet, model, fitted->problem);
  if (!detail.conventions) return sheet;
  sheet.open_rules = std::make_shared<const RuleChanges>(open_rules(model, problem.options));
  sheet.conventions = other_rules(model, problem.options);
  for (Convention& other : sheet.conventions)
    other.work = [fitted, changes = other.changes](const Detail& wanted) {
      return fitted->steps_under(*changes, wanted);
    };
  return sheet;
}

}  // namespace bayeskit::homework
