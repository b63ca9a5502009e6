#include <algorithm>

#include "estimation/data_reader.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

constexpr Message impossible{"impossible-summary",
                             "No sample of this family has these figures: {reason}. Check {option}.",
                             "该分布的任何样本都不会有这样的汇总量：{reason}。请检查 {option}。"};

void require(bool holds, const Input& field, const Phrase& reason, Fields fields = {}) {
  if (!holds) fail(impossible, {{"option", field.path()}, {"reason", say(reason, fields)}});
}

// Whichever one of these was given, or else the first.
Input one_of(const Input& summary, Input::Names keys) {
  Input chosen = summary[*keys.begin()];
  for (const std::string_view key : std::span(keys).subspan(1)) {
    if (uses_second(chosen, summary[key])) chosen = summary[key];
  }
  return chosen;
}

Quantity checked_scatter(const Quantity& scatter, const Quantity& n, const Quantity& mean, const Input& field) {
  // Figures that a program computed may be out in their last digits.
  const double slack = scatter.is_exact() ? 0 : 1e-13 * n.value() * mean.value() * mean.value();
  require(scatter.value() >= -slack, field, {"the variance would be negative", "方差将为负数"});
  require(n != 1 || scatter.value() <= slack, field, {"one value has no spread", "单个观测值没有离散程度"});
  return std::max(scatter, Quantity());
}

Sample::Spread spread_from_sums(const Quantity& n, const Quantity& sum, const Input& squares) {
  const Quantity mean = sum / n;
  if (!squares) return {mean, n == 1 ? std::optional<Quantity>(0) : std::nullopt};
  return {mean, checked_scatter(read_non_negative(squares) - sum * mean, n, mean, squares)};
}

Quantity read_size(const Model& model, const Input& summary) {
  const Input successes = summary["successes"];
  const Input failures = summary["failures"];
  if (!successes || !failures) return read_non_negative(summary["n"]);
  Quantity n = (read_non_negative(successes) + read_non_negative(failures)) / model.trials;
  require(!summary["n"] || read_finite(summary["n"]) == n, summary["n"],
          {"the successes and failures make {n} observations", "成功与失败次数合计为 {n} 个观测"}, {{"n", n}});
  require(
      model.trials == 1 || n.is_integer(), failures,
      {"the successes and failures must add up to a multiple of the trials", "成功与失败次数之和应为试验次数的整数倍"});
  return n;
}

Sample::Spread read_values(const Model& model, const Input& summary, const Quantity& n) {
  const Input total = one_of(summary, {"sum", "mean", "successes"});
  const Input spread = one_of(summary, {"sumOfSquares", "sumOfSquaredDeviations", "variance", "unbiasedVariance"});
  const Input failures = summary["failures"];
  if (!summary["successes"]) uses_second(total, failures);
  if (!total && !failures) {
    require(!spread, total, {"a spread needs the sum or the mean beside it", "给出离散程度时还需给出总和或均值"});
    return {std::nullopt, std::nullopt};
  }
  const Quantity sum =
      total ? read_finite(total) * (summary["mean"] ? n : 1) : n * model.trials - read_non_negative(failures);
  if (n.sign() == 0) {
    require(sum.sign() == 0, total, {"there are no values to sum", "没有可求和的观测值"});
    return {};
  }
  const double mean = (sum / n).value();
  const bool fits = model.is_discrete ? model.supports(std::floor(mean)) && model.supports(std::ceil(mean)) &&
                                            (!summary["sum"] || !n.is_integer() || sum.is_integer())
                                      : model.supports(mean);
  require(fits, total ? total : failures, {"each value must be {support}", "每个观测值都应为{support}"},
          {{"support", model.support}});
  if (!spread || summary["sumOfSquares"]) return spread_from_sums(n, sum, spread);
  const Quantity divisor = summary["variance"] ? n : summary["unbiasedVariance"] ? n - 1 : 1;
  return {sum / n, checked_scatter(read_non_negative(spread) * divisor, n, sum / n, spread)};
}

std::optional<Quantity> read_extreme(const Model& model, const Input& extreme) {
  if (!extreme) return {};
  Quantity value = read_finite(extreme);
  if (!model.supports(value.value())) extreme.reject({"{support}", "{support}"}, {{"support", model.support}});
  return value;
}

}  // namespace

Sample read_summary(const Model& model, const Input& summary) {
  std::vector<std::string_view> keys{"counts"};
  if (!model.counts_labels && !model.keeps_values) {
    keys.insert(keys.end(), {"n", "sum", "mean", "sumOfSquares", "sumOfSquaredDeviations", "variance",
                             "unbiasedVariance", "min", "max"});
  }
  if (model.trials > 0) keys.insert(keys.end(), {"successes", "failures"});
  if (model.takes_logarithm) keys.insert(keys.end(), {"sumOfLogs", "sumOfSquaredLogs"});
  summary.allow(keys);
  if (keys.size() == 1) summary["counts"].reject({"a count for each value", "每个取值的计数"});

  Sample sample;
  sample.n = read_size(model, summary);
  require(sample.n.value() <= limits::observations, summary["n"], {"n is over {limit}", "n 超过 {limit}"},
          {{"limit", limits::observations}});
  const Sample::Spread values = read_values(model, summary, sample.n);
  if (sample.empty()) return sample;
  sample.values = sample.statistics = values;
  if (model.takes_logarithm) {
    sample.statistics = spread_from_sums(sample.n, read_finite(summary["sumOfLogs"]), summary["sumOfSquaredLogs"]);
  }
  sample.least = read_extreme(model, summary["min"]);
  sample.greatest = read_extreme(model, summary["max"]);
  const auto in_order = [](const auto& lower, const auto& upper) { return !lower || !upper || *lower <= *upper; };
  require(in_order(sample.least, sample.greatest) && in_order(sample.least, values.mean) &&
              in_order(values.mean, sample.greatest),
          summary, {"min, mean and max must be in that order", "最小值、均值、最大值应依次不减"});
  if (model.has_base) {
    const bool is_one_value = sample.n == 1 && values.mean && values.mean->is_integer();
    sample.base = is_one_value ? std::optional(model.base(*values.mean)) : std::nullopt;
  }
  return sample;
}

}  // namespace bayeskit::estimation
