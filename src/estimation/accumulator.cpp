#include "estimation/accumulator.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

constexpr double most_counted = 65'535;
constexpr std::size_t most_kept_values = 200'000;  // by a built-in family without sufficient statistics

void add_weighted(Moments& moments, std::span<const double> values, std::span<const double> weights) {
  if (weights.empty()) return moments.merge(scan(values).moments);
  std::array<WeightedRow, 512> rows{};
  for (std::size_t first = 0; first < values.size(); first += rows.size()) {
    const std::size_t count = std::min(rows.size(), values.size() - first);
    for (std::uint32_t row = 0; row < count; ++row) rows[row] = {row, weights[first + row]};
    accumulate({&moments, 1}, &values[first], 1, std::span(rows).first(count));
  }
}

SampleStatistics::Spread spread_of(const Summary<Quantity>& summary) { return {summary.mean, summary.scatter}; }

}  // namespace

void Accumulator::add(const ValueBatch& batch) {
  if (batch.values.empty()) return;
  is_exact_ = is_exact_ && !batch.exact.empty();
  for (const Observation& observation : batch.exact) add_exactly(observation);
  range_ = {std::min(range_.lower, batch.scanned.least), std::max(range_.upper, batch.scanned.greatest)};
  if (batch.weights.empty()) {
    values_.merge(batch.scanned.moments);
  } else {
    has_whole_weights_ = has_whole_weights_ && are_whole(batch.weights);
    add_weighted(values_, batch.values, batch.weights);
  }
  if (model_.takes_logarithm) {
    scratch_.resize(batch.values.size());
    take_logarithms(batch.values, batch.scanned.least, scratch_.data());
    add_weighted(logarithms_, scratch_, batch.weights);
  }
  if (model_.takes_complement) {
    scratch_.resize(batch.values.size());
    std::ranges::transform(batch.values, scratch_.begin(), [](double x) { return std::log1p(-x); });
    add_weighted(log_complements_, scratch_, batch.weights);
  }
  if (model_.counts_labels || model_.has_base) count(batch);
  if (!model_.keeps_values) return;
  limits::check(observations_.size() + batch.values.size(),
                model_.is_formula ? limits::custom_values : most_kept_values, {"values", "观测值"});
  for (std::size_t i = 0; i < batch.values.size(); ++i) {
    observations_.push_back(!batch.exact.empty()
                                ? batch.exact[i]
                                : Observation{Quantity::approximate(batch.values[i]),
                                              batch.weights.empty() ? 1 : Quantity::decimal(batch.weights[i])});
  }
}

void Accumulator::add_exactly(const Observation& observation) {
  const auto& [value, weight] = observation;
  const bool is_first = exact_sums_.weight.sign() == 0;
  if (is_first || value < least_) least_ = value;
  if (is_first || value > greatest_) greatest_ = value;
  exact_sums_.add(value, weight);
  if (!model_.counts_labels) return;
  const auto code = static_cast<std::size_t>(value.value());
  exact_counts_.resize(std::max(exact_counts_.size(), code + 1));
  exact_counts_[code] += weight;
}

void Accumulator::count(const ValueBatch& batch) {
  if (batch.scanned.greatest <= most_counted) {
    counts_.resize(std::max(counts_.size(), static_cast<std::size_t>(batch.scanned.greatest) + 1));
    return count_values(batch.values, batch.weights, counts_);
  }
  for (std::size_t i = 0; i < batch.values.size(); ++i) {
    log_base_ +=
        model_.base(Quantity::approximate(batch.values[i])).log * (batch.weights.empty() ? 1 : batch.weights[i]);
  }
}

SampleStatistics::Spread Accumulator::spread_of_values(const Quantity& n) const {
  if (is_exact_ && exact_sums_.is_exact()) return spread_of(exact_sums_.summary());
  SampleStatistics::Spread spread = spread_of(approximate(values_.summary()));
  // Whole numbers sum exactly in doubles, however many there are.
  const double sum = (values_.weight * values_.pivot + values_.first).high;
  const double largest = std::max(-range_.lower, range_.upper);
  if (model_.is_discrete && has_whole_weights_ && largest * n.value() < 0x1p53)
    spread.mean = Quantity::decimal(sum) / n;
  return spread;
}

Point Accumulator::counts() const {
  if (is_exact_) return exact_counts_;
  Point counts;
  for (const double count : counts_) {
    counts.push_back(has_whole_weights_ ? Quantity::decimal(count) : Quantity::approximate(count));
  }
  return counts;
}

Mass Accumulator::base() const {
  Mass product = range_.upper <= most_counted && is_exact_ ? Mass{} : Mass::from_log(log_base_);
  for (std::size_t x = 0; x < counts_.size(); ++x) {
    if (counts_[x] == 0) continue;
    const Quantity value = product.value.is_exact() ? x : Quantity::approximate(static_cast<double>(x));
    product = product * raised(model_.base(value), Quantity::decimal(counts_[x]));
  }
  return product;
}

SampleStatistics Accumulator::sample() const {
  SampleStatistics sample;
  const double weight = values_.weight.high;
  if (weight == 0) return sample;
  sample.n =
      is_exact_ ? exact_sums_.weight : (has_whole_weights_ ? Quantity::decimal(weight) : Quantity::approximate(weight));
  sample.values = spread_of_values(sample.n);
  sample.statistics = model_.takes_logarithm ? spread_of(approximate(logarithms_.summary())) : sample.values;
  if (model_.takes_complement) sample.log_complement = Quantity::approximate(log_complements_.summary().mean);
  sample.least = is_exact_ ? least_ : Quantity::decimal(range_.lower);
  sample.greatest = is_exact_ ? greatest_ : Quantity::decimal(range_.upper);
  if (model_.has_base) sample.base = base();
  if (model_.counts_labels) sample.counts = counts();
  sample.observations = observations_;
  return sample;
}

}  // namespace bayeskit::estimation
