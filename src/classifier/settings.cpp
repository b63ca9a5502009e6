#include "classifier/settings.hpp"

#include <cmath>

namespace bayeskit {
namespace {

constexpr Message alpha_and_m{"conflicting-options", "alpha and m are two kinds of smoothing. Give only one.",
                              "alpha 和 m 是两种不同的平滑方法，只能给出其中一个。"};
constexpr Message prior_sum{"invalid-probabilities",
                            "The probabilities in {option} add up to {sum}, and must add up to 1.",
                            "{option} 中的概率之和为 {sum}，应为 1。"};

}  // namespace

const Quantity& stated_for(const ByName<Stated>& numbers, std::string_view name, const Place& place) {
  for (const auto& [key, stated] : numbers) {
    if (key == name) return stated.number;
  }
  place[name].demand({"a number, a fraction or a percentage", "数、分数或百分数"});
}

const Quantity& as_probability(const Stated& stated, const Place& place) {
  if (stated.number < 0 || stated.number > 1) place.reject(stated.spelling, {"between 0 and 1", " 0 到 1 之间的数"});
  return stated.number;
}

int compare_to_one(const Quantity& sum) { return std::abs(sum.value() - 1) < 1e-9 ? 0 : (sum - 1).sign(); }

void Settings::state_priors(const ByName<Stated>& shares, const Place& place) {
  Quantity sum;
  for (const auto& [label, share] : shares) sum += as_probability(share, place[label]);
  if (compare_to_one(sum) != 0) fail(prior_sum, {{"option", place.path}, {"sum", sum}});
  class_prior = {ClassPrior::Rule::stated, shares};
}

Settings Settings::with(const SettingOptions& options, const Place& place) const {
  Settings next = *this;
  if (options.alpha && options.m) fail(alpha_and_m);
  if (options.preset || options.alpha) next.m.reset();
  if (options.preset) {
    next.alpha = options.preset->alpha;
    next.class_alpha = options.preset->class_alpha;
    next.variance = options.preset->variance;
  }
  if (options.alpha) next.alpha = *options.alpha;
  if (options.m) next.m = *options.m;
  if (options.class_alpha) next.class_alpha = *options.class_alpha;
  if (options.variance) next.variance = *options.variance;
  if (options.unseen) next.unseen = *options.unseen;
  if (options.min_probability) next.min_probability = *options.min_probability;
  if (options.require_evidence) next.require_evidence = *options.require_evidence;
  if (options.loss) next.loss = *options.loss;
  if (!options.class_prior) return next;
  next.class_prior.rule = options.class_prior->rule;
  if (next.class_prior.rule == ClassPrior::Rule::stated)
    next.state_priors(options.class_prior->shares, place["classPrior"]);
  return next;
}

SettingOptions Settings::options() const {
  SettingOptions options{.class_alpha = class_alpha,
                         .class_prior = class_prior,
                         .variance = variance,
                         .unseen = unseen,
                         .min_probability = min_probability,
                         .require_evidence = require_evidence,
                         .loss = loss};
  (m ? options.m : options.alpha) = m.value_or(alpha);
  return options;
}

}  // namespace bayeskit
