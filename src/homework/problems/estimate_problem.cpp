#include <algorithm>
#include <cmath>

#include "homework/problems/derivation/problem.hpp"
#include "homework/problems/derivation/wording.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/limits.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimates;
using estimation::Estimation;
using estimation::Named;

constexpr StepKind mle_step{"mle",
                            {"Maximum-likelihood estimate", "极大似然估计"},
                            {"Find the value under which the data are most probable. No prior is used.",
                             "求使数据出现的可能性最大的参数值，不使用先验。"}};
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
constexpr StepKind posterior_step{
    "posteriorParameter",
    {"Posterior distribution", "后验分布"},
    {"Multiply the likelihood by the prior, and read the new parameters off the exponents.",
     "把似然与先验相乘，再从指数中读出新的参数。"}};
constexpr StepKind map_step{
    "map",
    {"MAP estimate", "最大后验估计"},
    {"Find the peak of likelihood times prior: the posterior's mode.", "求似然与先验之积的最大值点，即后验的众数。"}};
constexpr StepKind mean_step{"posteriorMean",
                             {"Posterior mean", "后验均值"},
                             {"Take the mean of the posterior distribution, which need not be its peak.",
                              "求后验分布的均值，它不一定是峰值所在处。"}};
constexpr StepKind variance_step{"posteriorVariance",
                                 {"Posterior variance", "后验方差"},
                                 {"Take the variance of the posterior distribution.", "求后验分布的方差。"}};

// Each estimate rests on all of a Dirichlet's parameters, which would cost the square of their number.
constexpr std::size_t most_carried_parameters = 50;

Quantity reciprocal(Values values) { return 1 / values[0]; }

bool is_variance(const Estimation& estimation, std::string_view name) {
  return !estimation.model().counts_labels && (name == "variance" || name == "logVariance");
}

// Those that any estimate of this parameter is open to.
std::vector<Slip> parameter_slips(const Estimation& estimation, const Named& estimate) {
  if (estimation.model().has_rate) {
    return {{&causes::rate_for_mean, constant(1 / estimate.value), Slip::one_off}};
  }
  if (!is_variance(estimation, estimate.name)) return {};
  return {{&causes::deviation_for_variance, constant(sqrt(estimate.value)), Slip::one_off}};
}

void add_slip(Step& step, const Cause& cause, const Estimates& others) {
  if (const auto other = find(others, step.parameter)) step.slips.push_back({&cause, constant(*other)});
}

// Builds the steps of one kind of estimate.
struct Group {
  Worksheet& sheet;
  const Estimation& estimation;
  const Detail& detail;
  const StepKind& kind;
  std::string_view title;
  const estimation::Shape* peak_of = nullptr;  // whose peak the estimates are
  bool is_listed = true;

  // The new steps come last in the sheet, in the order of `estimates`.
  [[nodiscard]] std::span<Step> add(const Estimates& estimates) const {
    const std::size_t first = sheet.steps.size();
    const std::size_t estimated = estimation.parameters().size();
    const Text argument = detail.prose && peak_of != nullptr ? explain_peak() : Text();
    for (const Named& estimate : estimates) {
      const std::size_t position = sheet.steps.size() - first;
      Step step{.kind = &kind, .parameter = estimate.name, .value = estimate.value, .is_listed = is_listed};
      step.title = math(title, {parameter_symbol(estimation, estimate.name)});
      step.role = is_variance(estimation, estimate.name) ? Role::variance : Role::location;
      step.slips = parameter_slips(estimation, estimate);
      if (position >= estimated) restate(step);
      if (position < estimated && &kind != &variance_step) {
        const estimation::Interval domain = estimation.likelihood().domain(position);
        if (domain.lower >= 0 && domain.upper <= 1) step.scale = Scale::probability;
      }
      if (peak_of != nullptr && estimated == 1) step.plateau = peak_of->peak().plateau;
      if (!argument.english.empty()) step.method = argument;
      sheet.add(std::move(step));
    }
    return std::span(sheet.steps).subspan(first);
  }

  // Notes why the peak is not where the derivative is zero, if it is not.
  [[nodiscard]] Text explain_peak() const {
    const estimation::Peak peak = peak_of->peak();
    if (peak.kind == estimation::Peak::Kind::interior) return {};
    sheet.notes.push_back(
        note({peak.point.empty() ? "no-estimate" : "boundary-maximum", "{estimate}: {reason}", "{estimate}：{reason}"},
             {{"estimate", say(kind.name)}, {"reason", say(peak.reason)}}));
    return say(peak.reason);
  }

  // A standard deviation or an exponential's mean, which only restates the estimate before it.
  void restate(Step& step) const {
    const auto source = static_cast<Index>(sheet.steps.size() - 1);
    const bool is_deviation = step.parameter == "standardDeviation";
    const Calculation calculation = is_deviation ? root_of(source) : Calculation{&reciprocal, {source}};
    if (sheet.calculate(calculation) == step.value) step.calculation = calculation;
    step.slips = {
        {is_deviation ? &causes::deviation_for_variance : &causes::rate_for_mean, same_as(source), Slip::one_off}};
    step.is_listed = false;
    step.is_restatement = true;
  }
};

// A student who goes on from a sample mean of their own gets another rate, or another variance.
void depend_on_mean(Step& step, const Estimation& estimation, Index mean) {
  const Quantity right = *estimation.sample().statistics.mean;
  const Quantity value = step.value;
  if (step.role != Role::variance) {
    step.calculation = {[=](Values own) { return 1 / (1 / value + own[0] - right); }, {mean}};
    return;
  }
  step.calculation = {[=](Values own) { return value + pow(own[0] - right, 2); }, {mean}};
  step.routes.push_back({[=](Values own) { return value + pow(right, 2) - pow(own[0], 2); }, {mean}});
}

// One figure of the posterior that has the student's own parameters.
Calculation from_posterior(const Estimation& estimation, std::vector<Index> inputs, const StepKind& kind,
                           std::size_t parameter) {
  const auto rule = [estimation, &kind, parameter](Values own) {
    const estimation::Distribution right = estimation.posterior()->distribution();
    Value numbers = Value::object();
    for (std::size_t i = 0; i < own.size(); ++i) numbers.append(right.parameters[i].name, own[i].text());
    Value prior = right.family == "dirichlet" ? Value::object({{"alpha", numbers}}) : numbers;
    std::optional<Quantity> result;
    try {
      const auto shape =
          estimation.likelihood().shape_of(typed<estimation::Prior>(prior.set("family", right.family)), "");
      if (!shape) return Quantity::approximate(NAN);
      if (&kind != &map_step) {
        result = &kind == &mean_step ? shape->marginal(parameter).mean : shape->marginal(parameter).variance;
      } else if (const estimation::Point peak = shape->peak().point; !peak.empty()) {
        result = peak[parameter];
      }
    } catch (const Error&) {
      result.reset();  // their parameters make no distribution, so nothing follows from them
    }
    return result.value_or(Quantity::approximate(NAN));
  };
  return {rule, std::move(inputs)};
}

void add_posterior_steps(Worksheet& sheet, const Estimation& estimation, const Detail& detail) {
  const estimation::Shape& posterior = *estimation.posterior();
  std::vector<Index> parameters;
  Estimates variances;
  if (posterior.is_proper()) {
    const estimation::Distribution distribution = posterior.distribution();
    for (const auto& [name, value] : distribution.parameters) {
      const Math symbol = distribution.family == "dirichlet"  ? math("α(#)", {word(name)})
                          : name == "alpha" || name == "beta" ? math(name == "alpha" ? "α" : "β")
                                                              : word(name);
      parameters.push_back(
          sheet.add({.kind = &posterior_step, .parameter = name, .value = value, .title = math("#'", {symbol})}));
      if (distribution.family == "normal" && name == "variance")
        sheet.steps.back().slips = parameter_slips(estimation, {name, value});
      const bool is_in_exponent = distribution.family == "beta" || distribution.family == "dirichlet" ||
                                  (distribution.family == "gamma" && name == "shape");
      if (is_in_exponent) sheet.steps.back().slips = {{&causes::exponent_as_parameter, constant(value - 1)}};
    }
    for (std::size_t i = 0; i < estimation.parameters().size(); ++i) {
      if (const auto variance = posterior.marginal(i).variance)
        variances.push_back({estimation.parameters()[i], *variance});
    }
  }
  const Estimates mle = estimation.mle();
  const Estimates map = estimation.map();
  const Estimates mean = estimation.posterior_mean();
  const auto add = [&](const Group& group, const Estimates& estimates) {
    const std::span<Step> steps = group.add(estimates);
    for (Step& step : steps) {
      const auto& names = estimation.parameters();
      const auto position = static_cast<std::size_t>(std::ranges::find(names, step.parameter) - names.begin());
      if (position < names.size() && !parameters.empty() && parameters.size() <= most_carried_parameters)
        step.calculation = from_posterior(estimation, parameters, group.kind, position);
      if (&group.kind == &variance_step) {
        step.slips = {{&causes::deviation_for_variance, constant(sqrt(step.value))}};
        continue;
      }
      add_slip(step, causes::mle_for_map, mle);
      add_slip(step, &group.kind == &map_step ? causes::posterior_mean : causes::posterior_mode,
               &group.kind == &map_step ? mean : map);
    }
  };
  add({sheet, estimation, detail, map_step, "#_MAP", &posterior}, map);
  add({sheet, estimation, detail, mean_step, "E[# | D]"}, mean);
  add({sheet, estimation, detail, variance_step, "Var[# | D]", nullptr, false}, variances);
}

// Where only some values are possible, the MLE is the likeliest of them: their MAP when all are equally probable.
void add_likeliest_hypothesis(Worksheet& sheet, const Input& problem, const Estimation& estimation,
                              const Detail& detail) {
  Value options = without(problem["options"].value(), {"language"});
  options.set("prior", without(options.get("prior"), {"probabilities"}));
  const Estimation even(typed<estimation::Data>(problem["data"]),
                        typed<estimation::EstimateOptions>(Input(options, "options")));
  for (Step& step : Group{sheet, estimation, detail, mle_step, "#_MLE"}.add(even.map())) {
    step.method = say({"Only the listed values are possible. Work out the likelihood of each, and take the greatest.",
                       "参数只能取列出的这些值。逐一算出似然，取最大者。"});
    add_slip(step, causes::mle_for_map, estimation.map());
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
  add_sentence(text, say(alphas.empty() ? Phrase{"The prior is {name}.", "先验为{name}。"}
                                        : Phrase{"The prior is {name}, with the parameters {alphas}.",
                                                 "先验为{name}，参数为 {alphas}。"},
                         {{"name", family_name(prior.family)}, {"alphas", alphas}}));
  return text;
}

}  // namespace

Math parameter_symbol(const Estimation& estimation, std::string_view name) {
  if (estimation.model().estimates_shares) return math("p(#)", {word(name)});
  const std::vector<std::string>& names = estimation.parameters();
  const auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  return position < names.size() ? print(estimation.model().statement().parameters[position].symbol) : symbol_of(name);
}

std::vector<Slip> mle_slips(const Estimation& estimation, const Named& estimate) {
  std::vector<Slip> slips = parameter_slips(estimation, estimate);
  const estimation::SamplingModel& model = estimation.model();
  const Quantity& value = estimate.value;
  if (const auto unbiased = estimation.unbiased_variance(); unbiased && is_variance(estimation, estimate.name)) {
    slips.push_back({&causes::unbiased_variance, constant(*unbiased)});
  }
  // Solving a/p + b/(1 − p) = 0 gives a/(a − b), where the right answer is a/(a + b).
  if (model.trials > 0 || (model.is_waiting_time && model.is_discrete))
    slips.push_back({&causes::lost_minus, constant(value / (2 * value - 1))});
  if (model.trials > 0 || model.estimates_shares) {
    const Quantity one = 1 / (estimation.sample().n * std::max(model.trials, 1));
    for (const int sign : {1, -1}) slips.push_back({&causes::off_by_one, constant(value + sign * one), Slip::one_off});
  }
  return slips;
}

void add_mle_steps(Worksheet& sheet, const Estimation& estimation, const Detail& detail,
                   std::span<const Index> estimators) {
  const Estimates mle = estimation.mle();

  const bool is_rate = !mle.empty() && estimation.model().is_waiting_time;
  if (is_rate) sheet.add({.value = *estimation.sample().statistics.mean, .role = Role::location});
  const auto first = static_cast<Index>(sheet.steps.size());
  const std::span<Step> steps = Group{sheet, estimation, detail, mle_step, "#_MLE", &estimation.likelihood()}.add(mle);
  for (std::size_t i = 0; i < std::min(steps.size(), estimation.parameters().size()); ++i) {
    Step& step = steps[i];
    step.slips = mle_slips(estimation, mle[i]);
    if (estimation.posterior() != nullptr) add_slip(step, causes::mle_for_map, estimation.map());
    if (is_rate || (i == 1 && step.role == Role::variance))
      depend_on_mean(step, estimation, is_rate ? first - 1 : first);
    if (i < estimators.size()) step.routes.push_back(same_as(estimators[i]));
  }
}

Worksheet work_estimate(const Input& problem, const Detail& detail) {
  problem.allow({"kind", "data", "options", "of"});
  limits::check(problem["data"].value().size(), limits::problem_rows, {"values in one problem", "一道题的数据"});
  const Input options(without(problem["options"].value(), {"language"}), problem["options"].path());
  const auto read = typed<estimation::EstimateOptions>(options);
  const auto data = typed<estimation::Data>(problem["data"]);
  const Estimation estimation(data, read, options.path(), problem["data"].path());
  Worksheet sheet;
  if (read.prior && std::holds_alternative<estimation::HypothesesPrior>(*read.prior)) {
    add_likeliest_hypothesis(sheet, problem, estimation, detail);
  } else {
    add_mle_steps(sheet, estimation, detail);
  }
  const auto variance = std::ranges::find(sheet.steps, Role::variance, &Step::role);
  if (const auto unbiased = estimation.unbiased_variance(); unbiased && variance != sheet.steps.end()) {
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

  // The solution lists the moment estimates only where they are not the MLE over again.
  const Estimates moments = estimation.moments();
  const Estimates mle = estimation.mle();
  const bool differ =
      std::ranges::any_of(moments, [&](const Named& each) { return find(mle, each.name) != each.value; });
  for (Step& step : Group{sheet, estimation, detail, moments_step, "#_MoM", nullptr, differ}.add(moments)) {
    if (!differ && step.calculation.inputs.empty()) step.slips = mle_slips(estimation, {step.parameter, step.value});
  }
  if (estimation.posterior() != nullptr) add_posterior_steps(sheet, estimation, detail);
  if (detail.prose) show_estimates(sheet, estimation);
  if (detail.prose || detail.tables) add_posterior_distribution(sheet, estimation, detail);
  const std::string asked = problem["of"] ? problem["of"].string() : "";
  if (problem["of"]) add_function_steps(sheet, estimation, asked, problem["of"].path(), true);
  for (const std::string& subject : detail.subjects) {
    if (subject != asked) add_function_steps(sheet, estimation, subject, "of", false);
  }
  if (detail.conventions) add_estimate_conventions(sheet, problem["options"].value());
  if (!detail.prose) return sheet;
  const FormulaProblem posed{.options = options.value()};
  sheet.question = estimation.parameters().size() > limits::derived_parameters
                       ? describe_many_values(estimation)
                       : describe_question(Study(posed, estimation, {}), posed, &data);
  add_sentence(sheet.question,
               say(asked.empty() ? Phrase{"Find the estimates.", "求各估计值。"}
                                 : Phrase{"Find the estimates, and those of {of}.", "求参数及 {of} 的各估计值。"},
                   {{"of", asked}}));
  return sheet;
}

}  // namespace bayeskit::homework
