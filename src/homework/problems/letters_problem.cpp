#include <cmath>
#include <memory>

#include "homework/problems/estimate_steps.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/problems/letters_trials.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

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

// The mistake or convention of answering by one method when asked for another.
const Cause* confusion(Method wanted, Method used) {
  if (used == Method::unbiased) return wanted <= Method::moments ? &causes::unbiased_variance : nullptr;
  if (wanted == Method::moments || used == Method::moments) {
    return wanted == Method::mle || used == Method::mle ? &causes::moments_for_mle : nullptr;
  }
  if (wanted == Method::mle || used == Method::mle) return &causes::mle_for_map;
  return used == Method::map ? &causes::posterior_mode : &causes::posterior_mean;
}

const Cause* diagnose(Trials& trials, const Formula& formula, const Target& target) {
  for (const Method used : {Method::mle, Method::map, Method::posterior_mean, Method::unbiased, Method::moments}) {
    const Cause* cause = used == target.method ? nullptr : confusion(target.method, used);
    const Target other{used, target.parameter};
    if (cause != nullptr && trials.exists(other) && trials.refute(formula, other) == nullptr) return cause;
  }
  for (std::size_t i = 0; i < Trials::count; ++i) {
    const auto solution = trials[i].solve(target);
    if (solution && !solution->is_clipped() && !solution->accepts(1 / trials[i].evaluate(formula))) return nullptr;
  }
  return &causes::rate_for_mean;
}

Mark judge_side(Trials& trials, const Target& target, const Formula& formula) {
  if (!trials.exists(target)) return {.remark = say({"This estimator does not exist.", "该估计量不存在。"})};
  const LetteredTrial* counter = trials.refute(formula, target);
  if (counter == nullptr) {
    if (trials.refute(formula, target, true) == nullptr) return {Verdict::correct};
    return {.verdict = Verdict::correct,
            .remark = say({"Where it falls outside the parameter's range, the estimate is the end of the range.",
                           "当它超出参数的范围时，估计值应取范围的端点。"})};
  }
  Mark mark;
  if (const Cause* cause = diagnose(trials, formula, target)) {
    mark.causes = {cause};
    if (cause->kind != Cause::Kind::mistake) mark.verdict = Verdict::convention;
  }
  const double own = counter->evaluate(formula);
  mark.remark = say(std::isfinite(own) ? Phrase{"For {sample}, it gives {own}, but the estimate is {right}.",
                                                "取 {sample} 时，它的值为 {own}，而估计值应为 {right}。"}
                                       : Phrase{"For {sample}, it is undefined, but the estimate is {right}.",
                                                "取 {sample} 时，它没有定义，而估计值应为 {right}。"},
                    {{"sample", counter->description},
                     {"own", format_number(own, 6)},
                     {"right", format_number(counter->solve(target)->value.value(), 6)}});
  return mark;
}

Mark judge(Trials& trials, const Target& target, const std::string& typed) {
  return worst_of(Formula::sides(typed, trials.notation()),
                  [&](const Formula& side) { return judge_side(trials, target, side); });
}

// The teacher's own formula if there is one, and otherwise one that can be found.
std::optional<std::string> model_answer(Trials& trials, const Target& target, const Input& given) {
  constexpr Message mistaken{"wrong-model-answer", "{option} is not that estimator. {remark}",
                             "{option} 不是该估计量。{remark}"};
  if (!given) return find_closed_form(trials, target);
  Formula::read(given, trials.notation());
  const Mark mark = judge(trials, target, given.string());
  if (mark.verdict != Verdict::correct) fail(mistaken, {{"option", given.path()}, {"remark", mark.remark}});
  return given.string();
}

bool repeats_mle(Trials& trials, const Target& target) {
  for (std::size_t i = 0; i < Trials::count && target.method == Method::moments; ++i) {
    const auto own = trials[i].solve(target);
    const auto mle = trials[i].solve({Method::mle, target.parameter});
    if (own && (!mle || std::abs((own->value - mle->value).value()) > 1e-7 * std::abs(mle->value.value())))
      return false;
  }
  return target.method == Method::moments;
}

void add_prose(Worksheet& sheet, Step& step, Trials& trials, const Target& target, const Input& given) {
  constexpr Message no_form{
      "no-closed-form",
      "No formula was found for {step}, so none is shown. Answers to it are still marked, and the problem's answers field can supply one.",
      "没有找到 {step} 的表达式，因此不显示。该步仍可批改，也可在题目的 answers 字段中给出表达式。"};
  step.notation = trials.explain_notation();
  step.is_listed = trials.exists(target) && (given || !repeats_mle(trials, target));
  if (!step.is_listed) return;
  const LetteredTrial& example = trials[0];
  if (const auto solution = example.solve(target)) {
    step.method = say(
        {"Try your formula on {sample}: it should give {right}.", "可以取 {sample} 检验你的公式，结果应为 {right}。"},
        {{"sample", example.description}, {"right", format_number(solution->value.value(), 6)}});
  }
  if (const auto text = model_answer(trials, target, given)) {
    const Formula formula(*text, trials.notation());
    step.formula = {*text, formula.latex()};
  } else {
    step.formula = math("?");
    sheet.notes.push_back(note(no_form, {{"step", step.title.text}}));
  }
}

}  // namespace

Worksheet work_letters(const Input& problem, const Detail& detail) {
  problem.allow({"kind", "options", "letters", "answers"});
  problem["answers"].allow({"mle", "moments", "map", "posteriorMean"});
  const auto trials = std::make_shared<Trials>(problem);
  const estimation::Estimation& estimation = (*trials)[0].estimation;
  const std::vector<std::string>& names = estimation.parameters();
  limits::check(names.size(), limits::derived_parameters, {"parameters in letters", "字母题的参数"});
  Worksheet sheet;
  for (std::size_t m = 0; m < (estimation.prior() != nullptr ? 4U : 2U); ++m) {
    const Input given = problem["answers"][asked[m].kind.step];
    if (names.size() > 1) given.allow(std::vector<std::string_view>(names.begin(), names.end()));
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Target target{static_cast<Method>(m), i};
      Step step{.kind = &asked[m].kind, .parameter = names[i]};
      step.title = math(asked[m].title, {parameter_symbol(estimation, names[i])});
      step.judge = [trials, target](const std::string& typed, auto /*wrong*/) { return judge(*trials, target, typed); };
      if (detail.prose) add_prose(sheet, step, *trials, target, names.size() > 1 ? given[names[i]] : given);
      sheet.add(std::move(step));
    }
  }
  if (detail.prose) {
    sheet.question = describe_estimation(Input(Value(problem.value()).set("data", "x₁, …, xₙ")));
    add_sentence(sheet.question, say({"Give each estimator as a formula.", "用公式写出各估计量。"}));
  }
  return sheet;
}

}  // namespace bayeskit::homework
