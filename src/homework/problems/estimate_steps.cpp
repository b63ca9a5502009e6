#include "homework/problems/estimate_steps.hpp"

#include <algorithm>
#include <utility>

#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {

using estimation::Estimates;
using estimation::Estimation;
using estimation::Named;

constexpr StepKind mle_step{"mle",
                            {"Maximum-likelihood estimate", "极大似然估计"},
                            {"Find the value under which the data are most probable. No prior is used.",
                             "求使数据出现的可能性最大的参数值，不使用先验。"}};

namespace {

Quantity reciprocal(Values values) { return 1 / values[0]; }

// Those that any estimate of this parameter is open to.
std::vector<Slip> parameter_slips(const Estimation& estimation, const Named& estimate) {
  if (estimation.model().has_rate) {
    return {{&causes::rate_for_mean, constant(1 / estimate.value), Slip::one_off}};
  }
  if (!is_variance(estimation, estimate.name)) return {};
  return {{&causes::deviation_for_variance, constant(sqrt(estimate.value)), Slip::one_off}};
}

// Notes why the peak is not where the derivative is zero, if it is not.
Text explain_peak(Worksheet& sheet, const StepKind& kind, const estimation::Peak& peak) {
  if (peak.kind == estimation::Peak::Kind::interior) return {};
  sheet.notes.push_back(
      note({peak.point.empty() ? "no-estimate" : "boundary-maximum", "{estimate}: {reason}", "{estimate}：{reason}"},
           {{"estimate", say(kind.name)}, {"reason", say(peak.reason)}}));
  return say(peak.reason);
}

// A standard deviation or an exponential's mean, which only restates the estimate before it.
void restate(const Worksheet& sheet, Step& step) {
  const auto source = static_cast<Index>(sheet.steps.size() - 1);
  const bool is_deviation = step.parameter == "standardDeviation";
  const Calculation calculation = is_deviation ? root_of(source) : Calculation{&reciprocal, {source}};
  if (sheet.calculate(calculation) == step.value) step.calculation = calculation;
  step.slips = {
      {is_deviation ? &causes::deviation_for_variance : &causes::rate_for_mean, same_as(source), Slip::one_off}};
  step.is_listed = false;
  step.is_restatement = true;
}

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

}  // namespace

bool is_variance(const Estimation& estimation, std::string_view parameter) {
  return !estimation.model().counts_labels && (parameter == "variance" || parameter == "logVariance");
}

void add_slip(Step& step, const Cause& cause, const Estimates& others) {
  if (const auto other = find(others, step.parameter)) step.slips.push_back({&cause, constant(*other)});
}

std::span<Step> EstimateGroup::add(const Estimates& estimates) const {
  const std::size_t first = sheet.steps.size();
  const std::size_t estimated = estimation.parameters().size();
  const Text argument = detail.prose && peak_of != nullptr ? explain_peak(sheet, kind, peak_of->peak()) : Text();
  for (const Named& estimate : estimates) {
    const std::size_t position = sheet.steps.size() - first;
    Step step{.kind = &kind, .parameter = estimate.name, .value = estimate.value, .is_listed = is_listed};
    step.title = math(title, {parameter_symbol(estimation, estimate.name)});
    step.role = is_variance(estimation, estimate.name) ? Role::variance : Role::location;
    step.slips = parameter_slips(estimation, estimate);
    if (position >= estimated) restate(sheet, step);
    if (position < estimated) {
      const estimation::Interval domain = estimation.likelihood().domain(position);
      if (domain.lower >= 0 && domain.upper <= 1) step.scale = Scale::probability;
    }
    if (peak_of != nullptr && estimated == 1) step.plateau = peak_of->peak().plateau;
    if (!argument.english.empty()) step.method = argument;
    sheet.add(std::move(step));
  }
  return std::span(sheet.steps).subspan(first);
}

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
  const std::span<Step> steps =
      EstimateGroup{sheet, estimation, detail, mle_step, "#_MLE", &estimation.likelihood()}.add(mle);
  for (std::size_t i = 0; i < std::min(steps.size(), estimation.parameters().size()); ++i) {
    Step& step = steps[i];
    step.slips = mle_slips(estimation, mle[i]);
    if (estimation.posterior() != nullptr) add_slip(step, causes::mle_for_map, estimation.map());
    if (is_rate || (i == 1 && step.role == Role::variance))
      depend_on_mean(step, estimation, is_rate ? first - 1 : first);
    if (i < estimators.size()) step.routes.push_back(same_as(estimators[i]));
  }
}

}  // namespace bayeskit::homework
