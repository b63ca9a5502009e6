#include <algorithm>

#include "estimation/data_reader.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

constexpr Message impossible{"impossible-summary",
                             "No sample of this family has these figures: {reason}. Check {option}.",
                             "该分布的任何样本都不会有这样的汇总量：{reason}。请检查 {option}。"};

// Which families a figure of a summary tells anything.
enum class Use : std::uint8_t { sums, successes, logarithms, complements };

struct Key {
  std::string_view name;
  std::optional<Given<>> SampleSummary::* member;
  Use use = Use::sums;
};

// clang-format off
constexpr auto members = std::to_array<Key>({
    {"n", &SampleSummary::n}, {"sum", &SampleSummary::sum}, {"mean", &SampleSummary::mean},
    {"sumOfSquares", &SampleSummary::sum_of_squares}, {"sumOfSquaredDeviations", &SampleSummary::sum_of_squared_deviations},
    {"variance", &SampleSummary::variance}, {"unbiasedVariance", &SampleSummary::unbiased_variance},
    {"min", &SampleSummary::min}, {"max", &SampleSummary::max},
    {"successes", &SampleSummary::successes, Use::successes}, {"failures", &SampleSummary::failures, Use::successes},
    {"sumOfLogs", &SampleSummary::sum_of_logs, Use::logarithms},
    {"sumOfSquaredLogs", &SampleSummary::sum_of_squared_logs, Use::logarithms},
    {"sumOfLogComplements", &SampleSummary::sum_of_log_complements, Use::complements},
});
// clang-format on

bool can_use(const SamplingModel& model, Use use) {
  if (model.counts_labels || model.keeps_values) return false;
  if (use == Use::successes) return model.trials > 0;
  if (use == Use::logarithms) return model.takes_logarithm;
  return use == Use::sums || model.takes_complement;
}

// One figure of a summary, given or not.
struct Figure {
  std::string_view key;
  const Quantity* given;
  Place place;

  explicit operator bool() const { return given != nullptr; }
  [[nodiscard]] Quantity finite() const { return required(given, place); }
  [[nodiscard]] Quantity non_negative() const { return within(Bound::non_negative, finite(), place); }
};

struct Figures {
  const SampleSummary& summary;
  const Place& place;

  Figure operator[](std::string_view key) const {
    const auto& given = summary.*std::ranges::find(members, key, &Key::name)->member;
    return {key, given ? &*given : nullptr, place[key]};
  }

  // Whichever one of these was given, or else the first.
  [[nodiscard]] Figure one_of(std::initializer_list<std::string_view> keys) const {
    Figure chosen = (*this)[*keys.begin()];
    for (const std::string_view key : std::span(keys).subspan(1)) {
      if (!(*this)[key]) continue;
      place.forbid(static_cast<bool>(chosen), chosen.key, key);
      chosen = (*this)[key];
    }
    return chosen;
  }
};

void require(bool holds, const Figure& field, const Phrase& reason, Fields fields = {}) {
  if (!holds) fail(impossible, {{"option", field.place.path}, {"reason", say(reason, fields)}});
}

Quantity checked_scatter(const Quantity& scatter, const Quantity& n, const Quantity& mean, const Figure& field) {
  // Figures that a program computed may be out in their last digits.
  const double slack = scatter.is_exact() ? 0 : 1e-13 * n.value() * mean.value() * mean.value();
  require(scatter.value() >= -slack, field, {"the variance would be negative", "方差将为负数"});
  require(n != 1 || scatter.value() <= slack, field, {"one value has no spread", "单个观测值没有离散程度"});
  return std::max(scatter, Quantity());
}

SampleStatistics::Spread spread_from_sums(const Quantity& n, const Quantity& sum, const Figure& squares) {
  const Quantity mean = sum / n;
  if (!squares) return {mean, n == 1 ? std::optional<Quantity>(0) : std::nullopt};
  return {mean, checked_scatter(squares.non_negative() - sum * mean, n, mean, squares)};
}

Quantity read_size(const SamplingModel& model, const Figures& summary) {
  const Figure successes = summary["successes"];
  const Figure failures = summary["failures"];
  if (!successes || !failures) return summary["n"].non_negative();
  Quantity n = (successes.non_negative() + failures.non_negative()) / model.trials;
  require(!summary["n"] || summary["n"].finite() == n, summary["n"],
          {"the successes and failures make {n} observations", "成功与失败次数合计为 {n} 个观测"}, {{"n", n}});
  require(
      model.trials == 1 || n.is_integer(), failures,
      {"the successes and failures must add up to a multiple of the trials", "成功与失败次数之和应为试验次数的整数倍"});
  return n;
}

SampleStatistics::Spread read_values(const SamplingModel& model, const Figures& summary, const Quantity& n) {
  const Figure total = summary.one_of({"sum", "mean", "successes"});
  const Figure spread = summary.one_of({"sumOfSquares", "sumOfSquaredDeviations", "variance", "unbiasedVariance"});
  const Figure failures = summary["failures"];
  if (!summary["successes"]) summary.place.forbid(total && failures, total.key, failures.key);
  if (!total && !failures) {
    require(!spread, total, {"a spread needs the sum or the mean beside it", "给出离散程度时还需给出总和或均值"});
    return {std::nullopt, std::nullopt};
  }
  const Quantity sum = total ? total.finite() * (summary["mean"] ? n : 1) : n * model.trials - failures.non_negative();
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
  return {sum / n, checked_scatter(spread.non_negative() * divisor, n, sum / n, spread)};
}

SampleStatistics::Spread read_logarithms(const Figures& summary, const Quantity& n,
                                         const std::optional<Quantity>& mean) {
  const Figure logarithms = summary["sumOfLogs"];
  if (!logarithms) return {std::nullopt, std::nullopt};
  require(!mean || (logarithms.finite() / n - log(*mean)).value() <= 1e-12, logarithms,
          {"the geometric mean would be above the mean", "几何平均将大于算术平均"});
  return spread_from_sums(n, logarithms.finite(), summary["sumOfSquaredLogs"]);
}

std::optional<Quantity> read_extreme(const SamplingModel& model, const Figure& extreme) {
  if (!extreme) return {};
  Quantity value = extreme.finite();
  if (!model.supports(value.value()))
    extreme.place.reject(value.value(), {"{support}", "{support}"}, {{"support", model.support}});
  return value;
}

}  // namespace

void refuse_unused(const SamplingModel& model, const SampleSummary& summary, const Place& place) {
  std::vector<std::string> keys{"counts"};
  for (const Key& key : members) {
    if (!summary.counts && can_use(model, key.use)) keys.emplace_back(key.name);
  }
  for (const Key& key : members) {
    if (summary.*key.member) place.allow(key.name, keys);
  }
  if (keys.size() == 1 && !summary.counts) place["counts"].demand({"a count for each value", "每个取值的计数"});
}

SampleStatistics read_summary(const SamplingModel& model, const SampleSummary& given, const Place& place) {
  const Figures summary{given, place};
  SampleStatistics sample;
  sample.n = read_size(model, summary);
  require(sample.n.value() <= limits::observations, summary["n"], {"n is over {limit}", "n 超过 {limit}"},
          {{"limit", limits::observations}});
  const SampleStatistics::Spread values = read_values(model, summary, sample.n);
  if (sample.empty()) return sample;
  sample.values = sample.statistics = values;
  if (model.takes_logarithm) sample.statistics = read_logarithms(summary, sample.n, values.mean);
  if (model.takes_complement) {
    const Figure complements = summary["sumOfLogComplements"];
    sample.log_complement = complements.finite() / sample.n;
    const double both = exp(need(sample.statistics.mean, "sumOfLogs")).value() + exp(*sample.log_complement).value();
    require(both <= 1 + 1e-12, complements,
            {"the geometric means of x and 1 − x would add up to over 1", "x 与 1 − x 的几何平均之和将大于 1"});
  }
  sample.least = read_extreme(model, summary["min"]);
  sample.greatest = read_extreme(model, summary["max"]);
  const auto rises = [](const auto& lower, const auto& upper) { return !lower || !upper || *lower <= *upper; };
  require(
      rises(sample.least, sample.greatest) && rises(sample.least, values.mean) && rises(values.mean, sample.greatest),
      {"", nullptr, place}, {"min, mean and max must be in that order", "最小值、均值、最大值应依次不减"});
  if (model.has_base) {
    const bool is_one_value = sample.n == 1 && values.mean && values.mean->is_integer();
    sample.base = is_one_value ? std::optional(model.base(*values.mean)) : std::nullopt;
  }
  return sample;
}

}  // namespace bayeskit::estimation
