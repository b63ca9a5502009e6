#include "distributions/families.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/problems/given/typed_density.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

// Each field by a pattern with two #, for its key and its value.
std::string listed(const Value& object, std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < object.keys().size(); ++i) {
    if (object.at(i).is_null()) continue;
    text += (text.empty() ? "" : ", ") + math(pattern, {word(object.keys()[i]), word(object.at(i).spelled())}).text;
  }
  return text;
}

std::string stretch(const Value& formula, const Value& ends) {
  const auto has_end = [&](std::size_t side) {
    return side < ends.size() && !ends.at(side).is_null() && !std::isinf(ends.at(side).number());
  };
  if (!has_end(0) && !has_end(1)) return formula.spelled();
  return formula.spelled() + " (" + (has_end(0) ? ends.at(0).spelled() + " ≤ " : "") + 'x' +
         (has_end(1) ? " ≤ " + ends.at(1).spelled() : "") + ')';
}

std::string squared(const std::string& text) {
  return text.find_first_of(" +-*/^") == std::string::npos ? text + "²" : '(' + text + ")²";
}

// "N(0, 2²)", "f(x) = 2x (0 ≤ x ≤ 1)" or "P(yes) = 0.8".
std::string distribution(const Value& given) {
  if (!given.is_object()) return given.spelled();
  if (is_typed_density(given)) {
    const bool is_cdf = given.get("density").is_null();
    const Value formula = given.get(is_cdf ? "cdf" : "density");
    std::string text = formula.is_list() ? "" : stretch(formula, given.get("support"));
    for (std::size_t k = 0; formula.is_list() && k < formula.size(); ++k)
      text += (k == 0 ? "" : "; ") + stretch(formula.at(k).get("is"), formula.at(k).get("on"));
    const std::string constants = listed(given.get("constants"), "# = #");
    return (is_cdf ? "F(x) = " : "f(x) = ") + text + (constants.empty() ? "" : ", " + constants);
  }
  std::string text;
  NumericFamilies::for_each([&](const auto& family) {
    if (given.get("family") != Value(family.name)) return;
    text = std::string(family.short_name) + '(' +
           (given.get("trials").is_null() ? "" : given.get("trials").spelled() + ", ");
    for (const ParameterDescription& parameter : family.parameters) {
      const Value own = given.get(parameter.name);
      text += own.is_null() ? squared(given.get("standardDeviation").spelled()) : own.spelled();
      text += &parameter == &family.parameters.back() ? ")" : ", ";
    }
    if (!given.get("from").is_null()) text += ", x ≥ " + given.get("from").spelled();
  });
  return text.empty() ? listed(given, "P(#) = #") : text;
}

Phrase task(const Input& problem, bool asks_for_errors) {
  const std::size_t columns = problem["likelihoods"].value().size();
  if (problem["query"]) return {"Classify the case x in which {query}.", "已知样本 x 满足 {query}，对它分类。"};
  if (!problem["priors"])
    return {"Above what posterior probability should each class be chosen?", "后验概率超过多少时，应判为相应的类别？"};
  if (columns == 0 && problem["loss"])
    return {"Find each decision's risk, and the best decision.", "求各决策的风险及最优决策。"};
  if (!asks_for_errors) return {"Write out the model's probabilities.", "写出模型的各个概率。"};
  return {"Find the best decisions and their error rate.", "求最优决策及其错误率。"};
}

}  // namespace

void describe_given(Worksheet& sheet, const Input& problem, bool asks_for_errors) {
  const Value likelihoods = problem["likelihoods"].value();
  if (problem["priors"]) {
    sheet.question =
        say(likelihoods.size() > 0
                ? Phrase{"The priors are {priors}, and the table gives each column's distribution in each class.",
                         "先验为 {priors}，表中给出各列在每个类别下的分布。"}
                : Phrase{"The priors are {priors}.", "先验为 {priors}。"},
            {{"priors", listed(problem["priors"].value(), "P(#) = #")}});
  }
  const Value loss = problem["loss"].value();
  for (std::size_t d = 0; d < loss.size(); ++d) {
    Text costs;
    for (const Value row = loss.at(d); const std::string& truth : row.keys()) {
      add_item(costs, say({"{cost} if the class is {truth}", "真实类别为 {truth} 时损失 {cost}"},
                          {{"cost", row.get(truth).spelled()}, {"truth", truth}}));
    }
    add_sentence(sheet.question, say({"Deciding on {decision} costs {costs}.", "若判为 {decision}，{costs}。"},
                                     {{"decision", loss.keys()[d]}, {"costs", costs}}));
  }
  const auto is_asked = [](const Step& step) { return step.kind != nullptr && step.is_listed && !step.is_supplement; };
  const auto is_error = [&](const Step& step) {
    return is_asked(step) && step.kind->step == std::string_view("errorRate");
  };
  const bool is_boundary_alone =
      asks_for_errors && !problem["query"] && likelihoods.size() > 0 && std::ranges::none_of(sheet.steps, is_error);
  add_sentence(sheet.question, say(is_boundary_alone ? Phrase{"Find the decision boundary.", "求决策边界。"}
                                                     : task(problem, asks_for_errors),
                                   {{"query", listed(problem["query"].value(), "# = #")}}));
  if (likelihoods.size() == 0) return;
  const Value first = likelihoods.at(0);
  sheet.table = {{""}};
  sheet.table[0].append_range(first.keys());
  for (std::size_t j = 0; j < likelihoods.size(); ++j) {
    sheet.table.push_back({likelihoods.keys()[j]});
    for (const std::string& label : first.keys())
      sheet.table.back().push_back(distribution(likelihoods.at(j).get(label)));
  }
}

}  // namespace bayeskit::homework
