#include "homework/problems/estimate_problem.hpp"

#include <algorithm>
#include <variant>

#include "homework/problems/derivation/wording.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimates;
using estimation::Estimation;
using estimation::Named;

constexpr StepKind unbiased_step{
    "unbiasedVariance",
    {"Unbiased variance", "无偏方差"},
    {"Dividing the sum of squared deviations by n is biased low when the mean is estimated too. Divide by n − 1.",
     "均值也是估计值时，离差平方和除以 n 会偏小，应除以 n − 1。"}};
constexpr StepKind moments_step{
    "moments",
    {"Moment estimate", "矩估计"},
    {"Set the distribution's mean equal to the sample's, and with two parameters its variance too.",
     "令总体均值等于样本均值；有两个参数时，再令方差相等。"}};

// Where only some values are possible, the MLE is the likeliest of them: their MAP when all are equally probable.
void add_likeliest_hypothesis(Worksheet& sheet, const EstimateProblem& problem, const Estimation& estimation,
                              const Detail& detail) {
  estimation::EstimateOptions options = estimation.options();
  std::get<estimation::HypothesesPrior>(*options.prior).probabilities.reset();
  const Estimation even(problem.data, options);
  for (Step& step : EstimateGroup{sheet, estimation, detail, mle_step, "#_MLE"}.add(even.map())) {
    step.method = say({"Only the listed values are possible. Work out the likelihood of each, and take the greatest.",
                       "参数只能取列出的这些值。逐一算出似然，取最大者。"});
    add_slip(step, causes::mle_for_map, estimation.map());
  }
}

void add_unbiased_variance(Worksheet& sheet, const Estimation& estimation) {
  const auto variance = std::ranges::find(sheet.steps, Role::variance, &Step::role);
  const auto unbiased = estimation.unbiased_variance();
  if (!unbiased || variance == sheet.steps.end()) return;
  const auto biased = static_cast<Index>(variance - sheet.steps.begin());
  const Quantity& n = estimation.sample().n;
  const Quantity ratio = estimation.parameters().size() == 1 ? 1 : n / (n - 1);
  sheet.add({.kind = &unbiased_step,
             .parameter = variance->parameter,
             .value = *unbiased,
             .calculation = {[ratio](Values own) { return own[0] * ratio; }, {biased}},
             .slips = {{&causes::mle_variance, same_as(biased)},
                       {&causes::deviation_for_variance, constant(sqrt(*unbiased))}},
             .title = math("s²"),
             .working = math("# · #", {figure(ratio), figure(variance->value)})});
}

// The solution lists them only where they are not the MLE over again.
void add_moments(Worksheet& sheet, const Estimation& estimation, const Detail& detail) {
  const Estimates moments = estimation.moments();
  const Estimates mle = estimation.mle();
  const bool differ =
      std::ranges::any_of(moments, [&](const Named& each) { return find(mle, each.name) != each.value; });
  for (Step& step : EstimateGroup{sheet, estimation, detail, moments_step, "#_MoM", nullptr, differ}.add(moments)) {
    if (!differ && step.calculation.inputs.empty()) step.slips = mle_slips(estimation, {step.parameter, step.value});
  }
}

// A categorical with too many values to be stated in symbols.
Text describe_many_values(const Estimation& estimation) {
  Text counts;
  for (std::size_t k = 0; k < estimation.parameters().size(); ++k) {
    add_item(counts, say({"{label}, {count} times", "{label} 出现 {count} 次"},
                         {{"label", estimation.parameters()[k]}, {"count", estimation.sample().count(k).text()}}));
  }
  Text text = say({"Independent observations of a category gave {counts}.", "对某个类别变量独立观测，{counts}。"},
                  {{"counts", counts}});
  if (estimation.prior() == nullptr) return text;
  const estimation::Distribution prior = estimation.prior()->distribution();
  std::vector<std::string> alphas;
  for (const Named& each : prior.parameters) alphas.push_back(each.value.text());
  add_sentence(text, say(alphas.empty() ? Phrase{"The prior is a list of hypotheses.", "先验为有限个假设。"}
                                        : Phrase{"The prior is Dirichlet, with the parameters {alphas}.",
                                                 "先验为狄利克雷分布，参数为 {alphas}。"},
                         {{"alphas", alphas}}));
  return text;
}

}  // namespace

Worksheet work(const EstimateProblem& problem, const Detail& detail) {
  const auto& [data, options, of, place] = problem;
  if (const auto* values = std::get_if<estimation::RawData>(&data))
    limits::check(values->size(), limits::problem_rows, {"values in one problem", "一道题的数据"});
  const Estimation estimation(data, options, place["options"], place["data"]);
  Worksheet sheet;
  if (options.prior && std::holds_alternative<estimation::HypothesesPrior>(*options.prior)) {
    add_likeliest_hypothesis(sheet, problem, estimation, detail);
  } else {
    add_mle_steps(sheet, estimation, detail);
  }
  add_unbiased_variance(sheet, estimation);
  add_moments(sheet, estimation, detail);
  if (estimation.posterior() != nullptr) add_posterior_steps(sheet, estimation, detail);
  if (detail.prose) show_estimates(sheet, estimation);
  if (detail.prose || detail.tables) add_posterior_distribution(sheet, estimation, detail);
  if (of) add_function_steps(sheet, estimation, *of, place["of"], true);
  for (const std::string& subject : detail.subjects) {
    if (subject != of.value_or("")) add_function_steps(sheet, estimation, subject, "of", false);
  }
  if (detail.conventions) add_conventions(sheet, problem);
  if (!detail.prose) return sheet;
  sheet.question = estimation.parameters().size() > limits::derived_parameters
                       ? describe_many_values(estimation)
                       : describe_question(Study({}, options, estimation, {}), &data);
  add_sentence(sheet.question, say(of ? Phrase{"Find the estimates, and those of {of}.", "求参数及 {of} 的各估计值。"}
                                      : Phrase{"Find the estimates.", "求各估计值。"},
                                   {{"of", of}}));
  return sheet;
}

}  // namespace bayeskit::homework
