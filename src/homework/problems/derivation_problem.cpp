#include <algorithm>
#include <memory>

#include "homework/problems/derivation_judge.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/sheet/figures.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimation;

constexpr StepKind log_step{
    "logLikelihood",
    {"Log-likelihood", "对数似然函数"},
    {"Multiply the probabilities of all the observations, and take the logarithm. Terms without the parameter may be dropped.",
     "把各观测值的概率相乘，再取对数。不含参数的项可以略去。"}};
constexpr StepKind derivative_step{"derivative",
                                   {"Derivative", "导数"},
                                   {"Differentiate the log-likelihood term by term, minding the chain rule.",
                                    "对对数似然函数逐项求导，注意链式法则。"}};
constexpr StepKind estimator_step{
    "estimator",
    {"Estimator", "估计量"},
    {"Set the derivative to zero and solve. If it is never zero, the maximum is at an end.",
     "令导数为 0 并求解。若导数恒不为 0，最大值在端点处取得。"}};

// A step whose answer is the equation with its numbers, or for an estimator its symbols.
Step formula_step(const StepKind& kind, const estimation::Equation& equation, const Math& title,
                  const Letters& letters) {
  // A uniform's derivative comes with its sign, as in "… < 0".
  const auto side = [](const std::string& latex) {
    return from_latex(latex.substr(0, std::min(latex.find(" < "), latex.find(" > "))));
  };
  const bool in_symbols = &kind == &estimator_step;
  return {.kind = &kind,
          .title = title,
          .working = in_symbols ? Math() : side(equation.symbols),
          .formula = side(in_symbols ? equation.symbols : equation.numbers),
          .notation = letters.notation()};
}

}  // namespace

Worksheet work_derivation(const Input& problem, const Detail& detail) {
  const auto derivation = std::make_shared<Derivation>(problem);
  const Estimation& estimation = derivation->estimation();
  const estimation::Working working = estimation.likelihood().working();
  if (estimation.prior() != nullptr)
    problem["options"]["prior"].reject({"absent, since a derivation is of the MLE", "空（推导题求的是极大似然估计）"});
  if (estimation.sample().empty()) problem["data"].reject({"at least one observation", "至少一个观测值"});
  limits::check(estimation.parameters().size(), limits::derived_parameters,
                {"parameters in a derivation", "推导题的参数"});
  const bool has_mle = !estimation.mle().empty();

  Worksheet sheet;
  Step first =
      formula_step(log_step, working.logarithm, from_latex("\\ell(" + working.variables + ')'), derivation->letters());
  first.method = say({"The likelihood is {function}.", "似然函数为 {function}。"},
                     {{"function", from_latex(working.function.symbols).text}});
  first.judge = [derivation](const std::string& typed, auto /*wrong*/) {
    return derivation->judge_log_likelihood(typed);
  };
  sheet.add(std::move(first));

  std::vector<Index> estimators;
  for (std::size_t i = 0; i < working.parameters.size(); ++i) {
    const estimation::Working::Parameter& parameter = working.parameters[i];
    Index before = 0;
    if (!parameter.derivative.empty()) {
      Step step = formula_step(derivative_step, parameter.derivative, math("∂ℓ/∂#", {from_latex(parameter.symbol)}),
                               derivation->letters());
      step.parameter = estimation.parameters()[i];
      step.calculation.inputs = {0};
      step.method = working.remark;
      step.judge = [derivation, i](const std::string& typed, auto wrong) {
        return derivation->judge_derivative(typed, i, wrong[0]);
      };
      before = sheet.add(std::move(step));
    }
    if (!has_mle) continue;
    const Quantity estimate = estimation.mle()[i].value;
    const Math in_full = is_short(estimate) ? figure(estimate) : decimal_figure(format_number(estimate.value(), 12));
    estimation::Equation solution = parameter.solution.empty() ? in_full.latex : parameter.solution;
    if (estimation.model().estimates_shares) solution.symbols = "\\frac{N_{" + std::to_string(i + 1) + "}}{n}";
    Step step =
        formula_step(estimator_step, solution, from_latex("\\hat{" + parameter.symbol + '}'), derivation->letters());
    step.parameter = estimation.parameters()[i];
    step.value = estimate;
    step.calculation.inputs = {before};
    step.judge = [derivation, i, before](const std::string& typed, auto wrong) {
      return derivation->judge_estimator(typed, i, wrong[0], before == 0 ? "" : wrong[before]);
    };
    estimators.push_back(sheet.add(std::move(step)));
  }
  add_mle_steps(sheet, estimation, detail, estimators);
  sheet.question = describe_estimation(problem);
  add_sentence(sheet.question, say({"Derive the maximum-likelihood estimate.", "推导极大似然估计。"}));
  return sheet;
}

}  // namespace bayeskit::homework
