#include <algorithm>
#include <string>

#include "homework/problems/classify_steps.hpp"
#include "homework/problems/family_words.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

// "P(a) = 0.2, P(b) = 0.8".
std::string probabilities(const ByName<Label>& figures) {
  std::string text;
  for (const auto& [name, figure] : figures)
    text.append(text.empty() ? "P(" : ", P(").append(name).append(") = ").append(figure.spelled());
  return text;
}

// "f(x) = 2x (0 ≤ x ≤ 1)".
std::string formula_text(const estimation::CustomFamily& family, const ByName<Label>& constants) {
  std::string text;
  for (const auto& [ends, formula] : written_pieces(family)) {
    const std::string lower = written_end(ends, 0), upper = written_end(ends, 1);
    text += (text.empty() ? "" : "; ") + formula.spelled();
    if (!lower.empty() || !upper.empty())
      text += " (" + (lower.empty() ? "" : lower + " ≤ ") + 'x' + (upper.empty() ? "" : " ≤ " + upper) + ')';
  }
  for (const auto& [name, figure] : constants) text += ", " + name + " = " + figure.spelled();
  return (family.cdf ? "F(x) = " : "f(x) = ") + text;
}

std::string squared(const std::string& text) {
  return text.find_first_of(" +-*/^") == std::string::npos ? text + "²" : '(' + text + ")²";
}

// "N(0, 2²)", "B(10, 0.5)" or "Geom(0.5), x ≥ 0".
std::string call_text(const GivenDistribution& given, std::string_view name,
                      std::span<const ParameterDescription> parameters, const Setting& setting) {
  const Label& set = item_named(given.figures, setting.name);
  std::string text = std::string(name) + '(' + (setting.symbol.empty() ? "" : set.spelled() + ", ");
  for (const ParameterDescription& parameter : parameters) {
    text += is_by_deviation(given, parameter.name) ? squared(item_named(given.figures, deviation_key).spelled())
                                                   : item_named(given.figures, parameter.name).spelled();
    text += &parameter == &parameters.back() ? ")" : ", ";
  }
  return set.is_missing() || !setting.symbol.empty() ? text : text + ", x ≥ " + set.spelled();
}

std::string family_text(const GivenDistribution& given) {
  std::string text;
  NumericFamilies::for_each([&](const auto& family) {
    if (given.family == family.name) text = call_text(given, family.short_name, family.parameters, family.setting);
  });
  return text;
}

std::string distribution(const WrittenDistribution& given) {
  if (given.formula) return formula_text(*given.formula, given.constants);
  return given.constant ? given.constant->spelled() : given.family ? family_text(given) : probabilities(given.figures);
}

Phrase task(const GivenProblem& problem, bool asks_for_errors) {
  if (problem.query) return {"Classify the case x in which {query}.", "已知样本 x 满足 {query}，对它分类。"};
  if (!problem.priors)
    return {"Above what posterior probability should each class be chosen?", "后验概率超过多少时，应判为相应的类别？"};
  if (problem.likelihoods.empty() && problem.loss)
    return {"Find each decision's risk, and the best decision.", "求各决策的风险及最优决策。"};
  if (!asks_for_errors) return {"Write out the model's probabilities.", "写出模型的各个概率。"};
  return {"Find the best decisions and their error rate.", "求最优决策及其错误率。"};
}

}  // namespace

void describe_given(Worksheet& sheet, const GivenProblem& problem, bool asks_for_errors) {
  const auto& likelihoods = problem.likelihoods;
  if (problem.priors) {
    sheet.question =
        say(!likelihoods.empty()
                ? Phrase{"The priors are {priors}, and the table gives each column's distribution in each class.",
                         "先验为 {priors}，表中给出各列在每个类别下的分布。"}
                : Phrase{"The priors are {priors}.", "先验为 {priors}。"},
            {{"priors", probabilities(*problem.priors)}});
  }
  for (std::size_t d = 0; problem.loss && d < problem.loss->size(); ++d) {
    const auto& [decision, row] = (*problem.loss)[d];
    Text costs;
    for (const auto& [truth, cost] : row) {
      add_item(costs, say({"{cost} if the class is {truth}", "真实类别为 {truth} 时损失 {cost}"},
                          {{"cost", cost.spelled()}, {"truth", truth}}));
    }
    add_sentence(sheet.question, say({"Deciding on {decision} costs {costs}.", "若判为 {decision}，{costs}。"},
                                     {{"decision", decision}, {"costs", costs}}));
  }
  const auto is_error = [](const Step& step) { return step.is_asked() && step.is("errorRate"); };
  const bool is_boundary_alone =
      asks_for_errors && !problem.query && !likelihoods.empty() && std::ranges::none_of(sheet.steps, is_error);
  add_sentence(sheet.question, say(is_boundary_alone ? Phrase{"Find the decision boundary.", "求决策边界。"}
                                                     : task(problem, asks_for_errors),
                                   {{"query", problem.query ? describe_row(*problem.query) : ""}}));
  if (likelihoods.empty()) return;
  sheet.table = {{""}};
  for (const auto& of_class : likelihoods[0].value) sheet.table[0].push_back(of_class.name);
  for (const auto& [column, by_class] : likelihoods) {
    sheet.table.push_back({column});
    for (const auto& of_class : likelihoods[0].value)
      sheet.table.back().push_back(distribution(item_named(by_class, of_class.name)));
  }
}

}  // namespace bayeskit::homework
