#include <algorithm>
#include <utility>

#include "formula/simplify.hpp"
#include "homework/problems/derivation/steps.hpp"
#include "homework/problems/derivation/wording.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

constexpr StepKind likelihood_step{
    "likelihood",
    {"Likelihood", "似然函数"},
    {"The observations are independent, so their densities or probabilities multiply. Factors without the parameter may be dropped.",
     "各观测相互独立，因此把它们的密度或概率相乘。不含参数的因子可以略去。"}};
constexpr StepKind log_step{
    "logLikelihood",
    {"Log-likelihood", "对数似然函数"},
    {"Multiply the probabilities of all the observations, and take the logarithm. Terms without the parameter may be dropped.",
     "把各观测值的概率相乘，再取对数。不含参数的项可以略去。"}};
constexpr StepKind derivative_step{"derivative",
                                   {"Derivative", "导数"},
                                   {"Differentiate the log-likelihood term by term, minding the chain rule.",
                                    "对对数似然函数逐项求导，注意链式法则。"}};
constexpr StepKind product_step{
    "likelihood",
    {"Likelihood times prior", "似然与先验之积"},
    {"Multiply the likelihood by the prior's density. Factors without the parameter may be dropped.",
     "把似然函数与先验密度相乘。不含参数的因子可以略去。"}};
constexpr StepKind log_posterior_step{
    "logLikelihood",
    {"Log-posterior", "对数后验"},
    {"Add the prior's logarithm to the log-likelihood. Terms without the parameter may be dropped.",
     "把先验的对数加到对数似然函数上。不含参数的项可以略去。"}};
constexpr StepKind map_derivative_step{"derivative",
                                       {"Derivative of the log-posterior", "对数后验的导数"},
                                       {"Differentiate the log-posterior term by term, the prior's terms included.",
                                        "对对数后验逐项求导，包括来自先验的各项。"}};

constexpr Phrase count_the_factors{
    "Each observation gives one factor, so raise each probability or density to the number of times that it occurs.",
    "每个观测值贡献一个因子，所以每个概率或密度的指数就是它出现的次数。"};
constexpr Phrase gather_the_factors{
    "A factor that is the same for every observation is raised to the power n. Powers of one base multiply by adding their exponents.",
    "各观测值共有的因子变成 n 次幂；同底数的幂相乘，指数相加。"};
constexpr Phrase take_logarithms{
    "Use ln(ab) = ln a + ln b and ln(a^k) = k ln a. A product over the sample becomes a sum, and whatever is the same for every observation comes out of that sum.",
    "利用 ln(ab) = ln a + ln b 和 ln(a^k) = k ln a。对样本的连乘变成求和，与观测值无关的因子可以提到求和号外。"};
constexpr Phrase hold_the_data{
    "Only {parameter} varies: the data, n and every other letter are constants. The derivative of ln u is u′/u, so a minus sign inside a logarithm comes out in front.",
    "只有 {parameter} 是变量：数据、n 和其他字母都是常数。ln u 的导数是 u′/u，所以对数里的负号会出现在前面。"};

// In the data's figures, unless those would have to be rounded.
Expr on_data(const Expr& expr, const Study& study) {
  if (study.own() == nullptr) return expr;
  const Expr worked = with_values(expr, study.own()->values);
  const auto is_unwieldy = [](const Expr& part) {
    return part.is_aggregate() ||
           (part.number() != nullptr && (!part.number()->is_exact() || part.number()->text().size() > 20));
  };
  return find_all(worked, is_unwieldy).empty() ? worked : expr;
}

class LineAdder {
 public:
  LineAdder(const Draft& draft, Method method) : draft_(draft), method_(method) {}

  Index add(Step step, const std::function<Expr(const algebra::Maximum&)>& line, const Judge& judge) const {
    const Study& study = draft_.study();
    if (study.estimation().prior() != nullptr) step.of = name_of(method_);
    step.is_supplement = step.is_supplement || study.own() == nullptr;
    if (draft_.detail.prose) {
      step.notation = explain_notation(study, true);
      step.working = study.posed().print(line(*draft_.workings->maximum(method_)));
    }
    const auto shown = [workings = draft_.workings, method = method_, line] {
      return workings->study->posed().print(on_data(line(*workings->maximum(method)), *workings->study));
    };
    // Data with no spread may leave nowhere to compare two functions.
    const Judge or_copied = [study = draft_.workings->study, method = method_, judge, shown](const std::string& typed,
                                                                                             auto wrong) {
      return !study->example().surface(method).has_probes() && typed == shown().text ? Mark{Verdict::correct}
                                                                                     : judge(typed, wrong);
    };
    return draft_.add(std::move(step), or_copied, shown);
  }

 private:
  const Draft& draft_;
  Method method_;
};

}  // namespace

Lines add_lines(const Draft& draft, Method method) {
  const Posed& posed = draft.posed();
  const algebra::Statement& statement = posed.statement;
  const bool is_map = method == Method::map;
  if (!posed.can_derive || !statement.has_fixed_pieces() || (is_map && !posed.prior)) return {};
  if (std::ranges::any_of(statement.parameters, &algebra::Statement::Parameter::is_whole)) return {};
  const SharedStudy study = draft.workings->study;
  const LineAdder adder(draft, method);
  const Math parameters = posed.parameter_list();
  Lines lines;

  Step product{.kind = is_map ? &product_step : &likelihood_step, .is_supplement = true};
  product.title = is_map ? math("L(#) p(#)", {parameters, parameters}) : math("L(#)", {parameters});
  product.method = say(statement.pieces.size() > 1 ? count_the_factors : gather_the_factors);
  if (!statement.has_fixed_support()) {
    product.explanation = say({"This holds where every observation lies in the support. Elsewhere it is 0.",
                               "此式在所有观测值都落在支撑集内时成立，否则为 0。"});
  }
  lines.likelihood = adder.add(
      std::move(product), &algebra::Maximum::function,
      [study, method](const std::string& typed, auto /*wrong*/) { return judge_likelihood(*study, method, typed); });

  Step logarithm{.kind = is_map ? &log_posterior_step : &log_step,
                 .title = math(is_map ? "J(#)" : "ℓ(#)", {parameters})};
  logarithm.method = say(take_logarithms);
  logarithm.explanation = say({"Terms without a parameter are left out, since they do not move the maximum.",
                               "不含参数的项不影响最大值点，已略去。"});
  lines.logarithm = adder.add(std::move(logarithm), &algebra::Maximum::logarithm,
                              [study, method, lines](const std::string& typed, auto wrong) {
                                return judge_logarithm(*study, method, typed, lines.wrong_among(wrong, 0));
                              });

  std::vector<Index> derivatives;
  for (std::size_t i = 0; i < statement.parameters.size(); ++i) {
    const Math unknown = posed.print(statement.parameters[i].symbol);
    Step step{.kind = is_map ? &map_derivative_step : &derivative_step,
              .parameter = study->estimation().parameters()[i]};
    step.title = math(is_map ? "∂J/∂#" : "∂ℓ/∂#", {unknown});
    step.calculation.inputs = {*lines.logarithm};
    step.method = say(hold_the_data, {{"parameter", unknown.text}});
    derivatives.push_back(adder.add(
        std::move(step), [i](const algebra::Maximum& maximum) { return maximum.parameters[i].derivative; },
        [study, method, lines, i](const std::string& typed, auto wrong) {
          return judge_derivative(*study, {method, i}, typed, lines.wrong_among(wrong, i));
        }));
  }
  lines.derivatives = std::move(derivatives);
  return lines;
}

// The name alone does not say whether the prior is in the line, so either is right.
void add_either_lines(const Draft& draft, const Lines& of_mle, const Lines& of_map) {
  const auto add = [&](Index plain, Index with_prior) {
    Step step = draft.sheet.steps[with_prior];
    step.of.clear();
    step.is_listed = false;
    step.judge = [first = step.judge, second = draft.sheet.steps[plain].judge](const std::string& typed, auto wrong) {
      const Mark mark = first(typed, wrong);
      return mark.verdict != Verdict::correct && second(typed, wrong).verdict == Verdict::correct ? second(typed, wrong)
                                                                                                  : mark;
    };
    draft.sheet.add(std::move(step));
  };
  if (!of_mle.likelihood || !of_map.likelihood) return;
  add(*of_mle.likelihood, *of_map.likelihood);
  add(*of_mle.logarithm, *of_map.logarithm);
  for (std::size_t i = 0; i < of_map.derivatives.size(); ++i) {
    // A problem with data derives only the MAP, so there the derivative is that one's.
    if (draft.study().own() != nullptr) {
      draft.sheet.steps[of_map.derivatives[i]].of_is_implied = true;
    } else {
      add(of_mle.derivatives[i], of_map.derivatives[i]);
    }
  }
}

}  // namespace bayeskit::homework
