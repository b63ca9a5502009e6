#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formula/simplify.hpp"
#include "formula/solved.hpp"
#include "homework/problems/derivation/steps.hpp"
#include "homework/problems/derivation/wording.hpp"
#include "homework/sheet/figures.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

using Route = algebra::Maximum::Route;

struct Asked {
  StepKind kind;
  std::string_view title;
};

// In the order of `Method`.
constexpr std::array<Asked, 4> asked{{
    {{"mle",
      {"Maximum-likelihood estimator", "极大似然估计量"},
      {"Write the log-likelihood in letters and set its derivative to zero. If that is never zero, look at the edge of the support.",
       "用字母写出对数似然函数，令其导数为 0。若导数恒不为 0，就看支撑集的边缘。"}},
     "#_MLE"},
    {{"moments",
      {"Moment estimator", "矩估计量"},
      {"Find the distribution's mean as a function of the parameter, set it equal to x̄, and solve. If the parameter drops out, use the mean of x².",
       "把总体均值写成参数的函数，令它等于 x̄ 并求解。若其中不含参数，就改用 x² 的均值。"}},
     "#_MoM"},
    {{"map",
      {"MAP estimator", "最大后验估计量"},
      {"Add the prior's logarithm to the log-likelihood, and maximise the sum.",
       "把先验的对数加到对数似然函数上，再求最大值点。"}},
     "#_MAP"},
    {{"posteriorMean",
      {"Posterior mean", "后验均值"},
      {"Multiply the likelihood by the prior, recognise the distribution, and take its mean.",
       "把似然与先验相乘，认出后验分布，再取它的均值。"}},
     "E[# | D]"},
}};
constexpr StepKind estimator_step{
    "estimator",
    {"Estimator", "估计量"},
    {"Set the derivative to zero and solve. If it is never zero, the maximum is at an end.",
     "令导数为 0 并求解。若导数恒不为 0，最大值在端点处取得。"}};
constexpr StepKind moment_estimator_step{"estimator", asked[1].kind.name, asked[1].kind.idea};

constexpr Message no_form{
    "no-closed-form",
    "No formula was found for {step}, so it is shown by what defines it. Answers to it are still marked by value.",
    "没有找到 {step} 的显式表达式，因此以其定义式给出。该步的答案仍按数值批改。"};

bool is_maximum(Method method) { return method == Method::mle || method == Method::map; }

// On the letter itself, before any subscript or power.
std::string with_hat(std::string_view name) {
  std::string text;
  unicode::append(text, unicode::take(name));
  return text + "\u0302" + std::string(name);
}

// The second hint: the way to go, without the answer.
Phrase way_to(Workings& workings, const Target& target) {
  if (target.function && target.method != Method::posterior_mean) {
    return {"Estimate the parameter first, and put that estimate into the function.",
            "先求参数的估计，再把它代入该函数。"};
  }
  if (target.method == Method::moments) {
    return {
        "You need one equation for each parameter. Match the lowest moments that depend on the parameters with those of the sample.",
        "每个参数需要一个方程：取含有参数的最低阶总体矩，令其等于相应的样本矩。"};
  }
  if (target.method == Method::posterior_mean) {
    return {
        "If the posterior has a name, use that distribution's mean. Otherwise integrate against likelihood × prior, and divide by the integral of that product.",
        "若后验是常见分布，直接用它的均值；否则以似然与先验之积为权求积分，再除以该乘积本身的积分。"};
  }
  const algebra::Maximum* maximum = workings.maximum(target.method);
  switch (maximum != nullptr ? maximum->parameters[target.parameter].route : Route::numerical) {
    case Route::edge:
    case Route::plateau:
      return {
          "Setting the derivative to 0 will not help. Ask which values of the parameter keep every observation inside the support, and which way the function slopes there.",
          "令导数为 0 在这里行不通。先看参数取哪些值时所有观测值都落在支撑集内，再看函数在该范围内是增是减。"};
    case Route::range_end:
      return {"Look at the sign of the derivative over the parameter's whole range.",
              "考察导数在参数整个取值范围内的符号。"};
    case Route::median:
      return {"Each |x − θ| has the slope 1 or −1. Count how many there are of each.",
              "每个 |x − θ| 的斜率是 1 或 −1，数一数各有多少个。"};
    case Route::multiplier:
      return {"The probabilities must add up to 1, so use a Lagrange multiplier.",
              "各概率之和必须为 1，因此用拉格朗日乘子法。"};
    default:
      return {
          "Set the derivative to 0, clear its fractions, and gather the terms with the parameter on one side. Keep only a root in the parameter's range.",
          "令导数为 0，去分母，把含参数的项移到一边。只保留落在参数范围内的根。"};
  }
}

Text explain_moments(Workings& workings, std::size_t parameter) {
  const Posed& posed = workings.study->posed();
  const algebra::MomentEstimate& moments = workings.moments();
  const auto name = [&](int order) { return "E[" + posed.print(pow(algebra::observation(), order)).text + ']'; };
  Text text;
  for (const auto& match : moments.passed_over) {
    add_sentence(text, say({"{moment} = {value} holds no parameter, so go on to the next moment.",
                            "{moment} = {value} 不含参数，因此改用更高一阶的矩。"},
                           {{"moment", name(match.order)}, {"value", posed.print(match.population).text}}));
  }
  for (const auto& match : moments.matches) {
    add_sentence(text,
                 say({"{moment} = {value}, so set {value} = {sample}.", "{moment} = {value}，令 {value} = {sample}。"},
                     {{"moment", name(match.order)},
                      {"value", posed.print(match.population).text},
                      {"sample", posed.print(match.sample).text}}));
  }
  if (const auto& solution = moments.solutions[parameter]; solution && !moments.matches.empty()) {
    add_sentence(text, say({"Solving gives {unknown} = {solution}.", "解得 {unknown} = {solution}。"},
                           {{"unknown", posed.print(posed.statement.parameters[parameter].symbol).text},
                            {"solution", posed.print(*solution).text}}));
  }
  return text;
}

Text explain(Workings& workings, const Target& target) {
  if (target.method == Method::posterior_mean) {
    const Workings::Posterior* posterior = workings.posterior();
    if (posterior == nullptr || !posterior->named) return {};
    return say({"The mean is taken under the posterior, {law}.", "均值按后验分布 {law} 计算。"},
               {{"law", posterior->named->print({workings.study->posed().statement.variable}).text}});
  }
  if (target.function)
    return say({"It is the same function of the parameter's estimate.", "把参数的估计代入该函数即得。"});
  if (target.method == Method::moments) return explain_moments(workings, target.parameter);
  const algebra::Maximum* maximum = workings.maximum(target.method);
  return maximum != nullptr ? maximum->parameters[target.parameter].argument : Text();
}

// For an estimator without a formula: the equation that it solves, or else its definition.
Math definition_of(Workings& workings, const Target& target) {
  const Posed& posed = workings.study->posed();
  const Math all = posed.parameter_list(),
             own = posed.print(target.function.value_or(posed.statement.parameters[target.parameter].symbol));
  const auto such_that = [&](const Math& condition) {
    return Math{"{", "\\left\\{"} + math("# : #", {own, condition}) + Math{"}", "\\right\\}"};
  };
  if (target.method == Method::posterior_mean)
    return Math{"∫ ", "\\int "} +
           math("# p(# | D) d#", {own, all, posed.statement.parameters.size() > 1 ? bracketed(all) : all});
  if (target.method == Method::moments) {
    std::vector<Math> equations;
    for (const auto& match : workings.moments().matches)
      equations.push_back(math("# = #", {posed.print(match.population), posed.print(match.sample)}));
    return such_that(equations.empty() ? math("E[x] = x̄") : joined(equations, ", "));
  }
  const algebra::Maximum* maximum = workings.maximum(target.method);
  const bool is_root = maximum != nullptr && posed.statement.has_fixed_support() &&
                       !posed.statement.parameters[target.parameter].is_whole;
  if (!is_root) return target.method == Method::map ? math("argmax L(#) p(#)", {all, all}) : math("argmax L(#)", {all});
  std::vector<Math> equations;
  equations.reserve(maximum->parameters.size());
  for (const auto& parameter : maximum->parameters)
    equations.push_back(math("# = 0", {posed.print(parameter.derivative)}));
  return such_that(joined(equations, ", "));
}

bool repeats_mle(Study& study, const Target& target) {
  const auto is_same = [&](const Case* on) {
    const auto own = on->solve(target), mle = on->solve({Method::mle, target.parameter});
    return !own || (mle && algebra::is_close(own->value.value(), mle->value.value()));
  };
  return target.method == Method::moments && std::ranges::all_of(study.ordinary(), is_same);
}

// The teacher's own formula, once it has passed.
Math model_answer(Study& study, const Target& target, const std::string& given, const Place& place) {
  constexpr Message mistaken{"wrong-model-answer", "{option} is not that estimator. {remark}",
                             "{option} 不是该估计量。{remark}"};
  const Formula formula = Formula::read({given, place.path}, study.vocabulary().data_notation());
  const Mark mark = judge_estimator(study, target, given);
  if (mark.verdict != Verdict::correct) fail(mistaken, {{"option", place.path}, {"remark", mark.remark}});
  return {given, formula.latex()};
}

void add_prose(const Draft& draft, Step& step, const Target& target) {
  Study& study = draft.study();
  step.notation = explain_notation(study, false);
  step.method = say(way_to(*draft.workings, target));
  step.explanation = explain(*draft.workings, target);
  const auto solution = study.own() == nullptr ? study.example().solve(target) : std::nullopt;
  if (!solution) return;
  add_sentence(
      step.method,
      say({"Try your formula on {sample}: it should give {right}.", "可以取 {sample} 检验你的公式，结果应为 {right}。"},
          {{"sample", study.example().describe()}, {"right", format_number(solution->value.value(), 6)}}));
}

void add_estimator(const Draft& draft, Step step, const Target& target, const Lines& lines,
                   const std::optional<Math>& given) {
  const Asked& how = asked.at(static_cast<std::size_t>(target.method));
  const Posed& posed = draft.posed();
  const Math subject = posed.print(target.function.value_or(posed.statement.parameters[target.parameter].symbol));
  const bool is_plain = target.method == Method::posterior_mean || (!target.function && !subject.text.contains('_'));
  step.kind = &how.kind;
  step.title = math(how.title, {is_plain ? Math{subject.text, '{' + subject.latex + '}'} : bracketed(subject)});
  if (!target.function) step.calculation.inputs = lines.before(target.parameter);
  if (draft.detail.prose) {
    step.is_listed = draft.study().exists(target);
    step.is_supplement = !given && !target.function && step.is_listed && repeats_mle(draft.study(), target);
    if (step.is_listed) add_prose(draft, step, target);
    if (step.is_listed && !given && !draft.workings->estimator(target)) {
      draft.sheet.notes.push_back(note(no_form, {{"step", step.title.text}}));
      if (const auto solution = draft.study().example().solve(target)) {
        add_sentence(step.explanation,
                     say({"For {sample}, it comes to {value}.", "例如取 {sample} 时，其值为 {value}。"},
                         {{"sample", draft.study().example().describe()},
                          {"value", format_number(solution->value.value(), 6)}}));
      }
    }
  }
  const Judge judge = [study = draft.workings->study, target, lines](const std::string& typed, auto wrong) {
    return judge_estimator(*study, target, typed,
                           target.function ? OwnLines() : lines.wrong_among(wrong, target.parameter));
  };
  draft.add(std::move(step), judge, [workings = draft.workings, target, given] {
    if (given || !workings->study->exists(target)) return given.value_or(Math());
    const auto found = workings->estimator(target);
    return found ? workings->study->posed().print(*found) : definition_of(*workings, target);
  });
}

}  // namespace

std::string_view name_of(Method method) { return asked.at(static_cast<std::size_t>(method)).kind.step; }

void add_estimators(const Draft& draft, Method method, const Lines& lines, const ByName<std::string>& given,
                    const Place& place) {
  const std::vector<std::string>& names = draft.study().estimation().parameters();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto own = std::ranges::find(given, names[i], &Keyed<std::string>::name);
    std::optional<Math> shown;
    if (own != given.end() && draft.detail.prose)
      shown = model_answer(draft.study(), {method, i}, own->value, names.size() > 1 ? place[names[i]] : place);
    add_estimator(draft, {.parameter = names[i]}, {method, i}, lines, shown);
  }
  for (const auto& [subject, function] : draft.subjects(true)) {
    add_estimator(draft, {.parameter = names.size() == 1 ? names[0] : "", .of = subject}, {method, 0, function}, lines,
                  {});
  }
}

std::vector<Index> add_data_estimators(const Draft& draft, Method method, const Lines& lines) {
  std::vector<Index> indices;
  const Study& study = draft.study();
  for (std::size_t i = 0; i < study.estimation().parameters().size(); ++i) {
    const Target target{method, i};
    const auto solution = study.own()->solve(target);
    if (!solution) return {};
    const Math unknown = study.posed().print(study.posed().statement.parameters[i].symbol);
    Step step{.kind = is_maximum(method) ? &estimator_step : &moment_estimator_step,
              .parameter = study.estimation().parameters()[i]};
    if (study.estimation().prior() != nullptr || method == Method::moments) step.of = name_of(method);
    step.of_is_implied = method == Method::map;
    step.value = solution->value;
    step.title = {with_hat(unknown.text), "\\hat{" + unknown.latex + '}'};
    step.calculation.inputs = lines.before(i);
    if (draft.detail.prose) add_prose(draft, step, target);
    const Judge judge = [shared = draft.workings->study, target, lines](const std::string& typed, auto wrong) {
      return judge_estimator(*shared, target, typed, lines.wrong_among(wrong, target.parameter));
    };
    indices.push_back(draft.add(std::move(step), judge, [workings = draft.workings, target, value = solution->value] {
      const Study& own = *workings->study;
      if (const auto found = workings->estimator(target)) {
        // The general root of a quadratic is too long to be anyone's answer.
        const auto closed = found->weight() > 30 ? settle(value, found, own.own()->values).closed_form : std::nullopt;
        if (closed || found->weight() <= 30 || !is_short(value))
          return own.posed().print(closed ? simplify(*closed) : *found);
      }
      return is_short(value) ? figure(value) : decimal_figure(format_number(value.value(), 12));
    }));
  }
  return indices;
}

}  // namespace bayeskit::homework
