#include <algorithm>

#include "evaluation/decisions/boundary.hpp"
#include "evaluation/decisions/error_rate.hpp"
#include "homework/problems/classify_steps.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/problems/posterior_steps.hpp"
#include "homework/sheet/address.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/sort.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

using decisions::Line;
using decisions::Rule;

constexpr StepKind boundary_step{
    "boundary",
    {"Decision boundary", "决策边界"},
    {"The decision changes where prior × density is the same for two classes, or where a density starts or stops. Under a loss, compare the risks.",
     "两个类别的先验与密度之积相等之处，或某个密度开始、结束之处，决策会改变。有损失函数时，应比较风险。"}};
constexpr StepKind class_error_step{
    "classErrorRate",
    {"Error rate in a class", "类条件错误率"},
    {"Add up, or integrate, this class's probability over the values at which another class is decided.",
     "在被判为其他类别的那些取值上，对该类别的概率求和或积分。"}};
constexpr StepKind error_step{
    "errorRate",
    {"Error rate", "错误率"},
    {"Weight each class's error rate by its prior, and add.", "把各类别的错误率按先验加权求和。"}};
constexpr StepKind loss_step{
    "expectedLoss",
    {"Expected loss", "期望损失"},
    {"Multiply the probability of each pair of a decision and a true class by its cost, and add.",
     "把每种决策与真实类别组合的概率乘以相应的损失，再求和。"}};

std::vector<Quantity> boundary_points(const Rule& rule, const Line& line) {
  const std::vector<decisions::Region> regions = regions_of(rule, line);
  std::vector<Quantity> points;
  for (const std::size_t i : boundaries_of(regions, line)) points.push_back(regions[i].from);
  return points;
}

void add_boundaries(Worksheet& sheet, const Rule& rule, const Line& line, const Detail& detail) {
  const std::vector<Quantity> points = boundary_points(rule, line);
  Rule even = rule;
  even.priors.assign(rule.priors.size(), Quantity(1) / rule.priors.size());
  const std::vector<Quantity> unweighted = detail.slips ? boundary_points(even, line) : std::vector<Quantity>();
  for (std::size_t i = 0; i < points.size(); ++i) {
    Step step{.kind = &boundary_step, .level = i + 1, .level_is_implied = points.size() == 1, .value = points[i]};
    step.title = points.size() == 1 ? math("x^*") : math("x^*_{#}", {figure(i + 1)});
    step.title.text = points.size() == 1 ? "x*" : "x*" + std::to_string(i + 1);
    step.method = say(
        line.is_discrete()
            ? Phrase{"Give the first whole number at which the decision is the new one.",
                     "写出决策改变后的第一个整数。"}
            : Phrase{"Take logarithms of both sides and solve for x. Several boundaries are numbered from the lowest.",
                     "两边取对数后解出 x。有多个边界时，按从小到大编号。"});
    if (unweighted.size() == points.size()) step.slips = {{&causes::no_prior, constant(unweighted[i])}};
    sheet.add(std::move(step));
  }
}

void add_error_rates(Worksheet& sheet, const Rule& rule, const decisions::ErrorRates& rates) {
  std::vector<Index> terms;
  std::vector<Index> conditionals;
  std::vector<Math> shown;
  for (std::size_t c = 0; c < rule.priors.size(); ++c) {
    const Label label = rule.predictor.basis().label(c);
    conditionals.push_back(sheet.add({.kind = &class_error_step,
                                      .label = label,
                                      .value = rates.classes[c].error_rate,
                                      .role = Role::factor,
                                      .scale = Scale::probability,
                                      .title = math("P(# | #)", {word("error"), word(label.spelled())})}));
    terms.push_back(
        sheet.derive({.calculation = product_of({sheet.add({.value = rule.priors[c]}), conditionals.back()})}));
    shown.push_back(math("# · #", {figure(rule.priors[c]), figure(rates.classes[c].error_rate)}));
  }
  sheet.add({.kind = &error_step,
             .value = rates.overall,
             .calculation = sum_of(terms),
             .slips = {{&causes::unweighted_errors, sum_of(conditionals)}},
             .scale = Scale::probability,
             .title = math("P(#)", {word("error")}),
             .working = joined(shown, " + ")});
  if (rates.expected_loss) sheet.add({.kind = &loss_step, .value = *rates.expected_loss, .title = math("R")});
}

// Says whether the model has them: one of several numeric columns, or of probabilities left unstated, does not.
bool add_decision_steps(Worksheet& sheet, Model& model, const Detail& detail) {
  const auto [rule, features] = decisions::question_of(model);
  std::optional<decisions::ErrorRates> rates;
  try {
    rates = error_rates(rule, features);
  } catch (const Error& error) {
    if (detail.prose && !detail.tables) sheet.notes.push_back(error.note());
    return false;
  }
  if (features.size() == 1 && !features[0].curves().empty()) add_boundaries(sheet, rule, Line(features[0]), detail);
  add_error_rates(sheet, rule, *rates);
  return true;
}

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

std::string describe_query(const Value& figures) {
  return figures.is_object() ? describe_row(typed<NamedCells>(figures)) : StoredCell(label_of(figures)).spelled();
}

// The question's own figures, a row for each column.
void describe(Worksheet& sheet, const Input& problem, bool asks_for_errors) {
  const Input query = problem["query"];
  const Value likelihoods = problem["likelihoods"].value();
  const bool has_columns = likelihoods.size() > 0;
  sheet.question =
      say(has_columns ? Phrase{"The priors are {priors}, and the table gives each column's distribution in each class.",
                               "先验为 {priors}，表中给出各列在每个类别下的分布。"}
                      : Phrase{"The priors are {priors}.", "先验为 {priors}。"},
          {{"priors", describe_query(problem["priors"].value())}});
  const Value loss = problem["loss"].value();
  for (std::size_t d = 0; d < loss.size(); ++d) {
    add_sentence(sheet.question, say({"Deciding on {decision} costs: {costs}.", "判为 {decision} 的损失：{costs}。"},
                                     {{"decision", loss.keys()[d]}, {"costs", describe_query(loss.at(d))}}));
  }
  add_sentence(sheet.question,
               say(query ? Phrase{"Classify x: {query}.", "对样本 x 分类。x：{query}。"}
                   : !has_columns && problem["loss"]
                       ? Phrase{"Find each decision's risk, and the best decision.", "求各决策的风险及最优决策。"}
                   : asks_for_errors ? Phrase{"Find the best decisions and their error rate.", "求最优决策及其错误率。"}
                                     : Phrase{"Write out the model's probabilities.", "写出模型的各个概率。"},
                   {{"query", describe_query(query.value())}}));
  if (!has_columns) return;
  const Value first = likelihoods.at(0);
  sheet.table = {{""}};
  sheet.table[0].append_range(first.keys());
  for (std::size_t j = 0; j < likelihoods.size(); ++j) {
    sheet.table.push_back({likelihoods.keys()[j]});
    for (const std::string& label : first.keys())
      sheet.table.back().push_back(describe_query(likelihoods.at(j).get(label)));
  }
}

}  // namespace

Worksheet work_given(const Input& problem, const Detail& detail) {
  problem.allow({"kind", "priors", "likelihoods", "loss", "query"});
  const std::shared_ptr<Model> model = Model::from_probabilities(problem);
  const Input query = problem["query"];
  Worksheet sheet = classify_steps(model, query ? std::optional(typed<NamedCells>(query)) : std::nullopt, detail);
  doubt_unlisted_values(sheet, problem);
  const std::size_t before = sheet.steps.size();
  const bool has_errors = (!query || detail.tables) && add_decision_steps(sheet, *model, detail);
  // A query is the task if there is one, and otherwise the errors are. The rest can still be answered.
  for (std::size_t i = 0; has_errors && i < sheet.steps.size(); ++i) {
    if ((i >= before) == static_cast<bool>(query)) sheet.steps[i].is_listed = false;
  }
  if (!query && problem["loss"]) add_prior_risks(sheet, *model, problem["likelihoods"].value().size() == 0, detail);
  if (detail.prose) describe(sheet, problem, has_errors);
  return sheet;
}

}  // namespace bayeskit::homework
