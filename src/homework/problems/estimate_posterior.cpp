// The steps of an estimate problem that rest on its prior.
#include <algorithm>
#include <cmath>
#include <utility>

#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimates;
using estimation::Estimation;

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

// One figure of the posterior that has the student's own parameters.
std::optional<Quantity> from_own(const Estimation& estimation, Values own, const StepKind& kind,
                                 std::size_t parameter) {
  try {
    const auto shape = estimation.likelihood().shape_of(estimation.posterior()->with_parameters(own), "");
    if (!shape) return {};
    if (&kind != &map_step)
      return &kind == &mean_step ? shape->marginal(parameter).mean : shape->marginal(parameter).variance;
    const estimation::Point peak = shape->peak().point;
    return peak.empty() ? std::nullopt : std::optional(peak[parameter]);
  } catch (const Error&) {
    return {};  // their parameters make no distribution, so nothing follows from them
  }
}

std::vector<Index> add_parameters(Worksheet& sheet, const Estimation& estimation) {
  const estimation::Distribution distribution = estimation.posterior()->distribution();
  std::vector<Index> parameters;
  for (const auto& [name, value] : distribution.parameters) {
    const Math symbol = estimation.model().estimates_shares ? math("α(#)", {word(name)})
                        : name == "alpha" || name == "beta" ? math(name == "alpha" ? "α" : "β")
                                                            : word(name);
    Step step{.kind = &posterior_step, .parameter = name, .value = value, .title = math("#'", {symbol})};
    if (is_variance(estimation, name))
      step.slips = {{&causes::deviation_for_variance, constant(sqrt(value)), Slip::one_off}};
    if (parameters.size() < distribution.exponents)
      step.slips = {{&causes::exponent_as_parameter, constant(value - 1)}};
    parameters.push_back(sheet.add(std::move(step)));
  }
  return parameters;
}

}  // namespace

void add_posterior_steps(Worksheet& sheet, const Estimation& estimation, const Detail& detail) {
  const estimation::Shape& posterior = *estimation.posterior();
  const std::vector<std::string>& names = estimation.parameters();
  const std::vector<Index> parameters =
      posterior.is_proper() ? add_parameters(sheet, estimation) : std::vector<Index>();
  Estimates variances;
  for (std::size_t i = 0; i < names.size() && posterior.is_proper(); ++i) {
    if (const auto variance = posterior.marginal(i).variance) variances.push_back({names[i], *variance});
  }
  const Estimates mle = estimation.mle();
  const Estimates map = estimation.map();
  const Estimates mean = estimation.posterior_mean();
  const auto add = [&](const EstimateGroup& group, const Estimates& estimates) {
    const std::span<Step> steps = group.add(estimates);
    for (Step& step : steps) {
      const auto position = static_cast<std::size_t>(std::ranges::find(names, step.parameter) - names.begin());
      if (position == names.size() || parameters.empty() || parameters.size() > most_carried_parameters) continue;
      const auto rule = [estimation, &kind = group.kind, position](Values own) {
        return from_own(estimation, own, kind, position).value_or(Quantity::approximate(NAN));
      };
      step.calculation = {rule, parameters};
    }
    return steps;
  };
  for (Step& step : add({sheet, estimation, detail, map_step, "#_MAP", &posterior}, map)) {
    add_slip(step, causes::mle_for_map, mle);
    add_slip(step, causes::posterior_mean, mean);
  }
  for (Step& step : add({sheet, estimation, detail, mean_step, "E[# | D]"}, mean)) {
    add_slip(step, causes::mle_for_map, mle);
    add_slip(step, causes::posterior_mode, map);
  }
  for (Step& step : add({sheet, estimation, detail, variance_step, "Var[# | D]", nullptr, false}, variances)) {
    step.slips = {{&causes::deviation_for_variance, constant(sqrt(step.value))}};
    step.scale = Scale::amount;
  }
}

}  // namespace bayeskit::homework
