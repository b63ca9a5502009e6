#include "estimation/tally.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

constexpr double most_counted = 65'535;

void add_moments(Moments& moments, std::span<const double> values, std::span<const double> weights) {
  // Read as rows of eight columns, one run of values fills the kernel's SIMD lanes.
  constexpr std::size_t lanes = 8;
  static const std::vector<WeightedRow> plain_rows = [] {
    std::vector<WeightedRow> rows;
    for (std::uint32_t row = 0; row < Batch::most / lanes; ++row) rows.push_back({row, 1});
    return rows;
  }();
  std::size_t done = 0;
  if (weights.empty() && values.size() >= lanes * lanes) {
    std::array<Moments, lanes> columns;
    accumulate(columns, values.data(), lanes, std::span(plain_rows).first(values.size() / lanes));
    for (const Moments& column : columns) moments.merge(column);
    done = values.size() - values.size() % lanes;
  }
  std::vector<WeightedRow> rest(values.size() - done);
  for (std::uint32_t row = 0; row < rest.size(); ++row) rest[row] = {row, weights.empty() ? 1 : weights[row]};
  if (!rest.empty()) accumulate({&moments, 1}, &values[done], 1, rest);
}

Sample::Spread spread_of(const Summary<Quantity>& summary) { return {summary.mean, summary.scatter}; }

}  // namespace

void Tally::add(const Batch& batch) {
  if (batch.values.empty()) return;
  is_exact_ = is_exact_ && !batch.exact.empty();
  for (const Observation& observation : batch.exact) add_exactly(observation);
  extent_ = {std::min(extent_.least, batch.extent.least), std::max(extent_.greatest, batch.extent.greatest), false};
  has_whole_weights_ = has_whole_weights_ && are_whole(batch.weights);
  add_moments(values_, batch.values, batch.weights);
  if (model_.takes_logarithm) {
    std::vector<double> logarithms(batch.values.size());
    take_logarithms(batch.values, logarithms.data());
    add_moments(logarithms_, logarithms, batch.weights);
  }
  if (model_.counts_labels || model_.has_base) count(batch);
  if (!model_.keeps_values) return;
  limits::check(observations_.size() + batch.values.size(), limits::custom_values, {"values", "观测值"});
  for (std::size_t i = 0; i < batch.values.size(); ++i) {
    observations_.push_back(!batch.exact.empty()
                                ? batch.exact[i]
                                : Observation{Quantity::approximate(batch.values[i]),
                                              batch.weights.empty() ? 1 : Quantity::decimal(batch.weights[i])});
  }
}

void Tally::add_exactly(const Observation& observation) {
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

void Tally::count(const Batch& batch) {
  if (batch.extent.greatest <= most_counted) {
    counts_.resize(std::max(counts_.size(), static_cast<std::size_t>(batch.extent.greatest) + 1));
    return count_values(batch.values, batch.weights, counts_);
  }
  for (std::size_t i = 0; i < batch.values.size(); ++i) {
    log_base_ +=
        model_.base(Quantity::approximate(batch.values[i])).log * (batch.weights.empty() ? 1 : batch.weights[i]);
  }
}

Sample::Spread Tally::spread_of_values(const Quantity& n) const {
  if (is_exact_ && exact_sums_.is_exact()) return spread_of(exact_sums_.summary());
  Sample::Spread spread = spread_of(approximate(values_.summary()));
  // Whole numbers sum exactly in doubles, however many there are.
  const double sum = (values_.weight * values_.pivot + values_.first).high;
  const double largest = std::max(-extent_.least, extent_.greatest);
  if (model_.is_discrete && has_whole_weights_ && largest * n.value() < 0x1p53)
    spread.mean = Quantity::decimal(sum) / n;
  return spread;
}

Point Tally::counts() const {
  if (is_exact_) return exact_counts_;
  Point counts;
  for (const double count : counts_) {
    counts.push_back(has_whole_weights_ ? Quantity::decimal(count) : Quantity::approximate(count));
  }
  return counts;
}

Mass Tally::base() const {
  Mass product = extent_.greatest <= most_counted && is_exact_ ? Mass{} : Mass::from_log(log_base_);
  for (std::size_t x = 0; x < counts_.size(); ++x) {
    if (counts_[x] == 0) continue;
    const Quantity value = product.value.is_exact() ? x : Quantity::approximate(static_cast<double>(x));
    product = product * raised(model_.base(value), Quantity::decimal(counts_[x]));
  }
  return product;
}

Sample Tally::sample() const {
  Sample sample;
  const double weight = values_.weight.high;
  if (weight == 0) return sample;
  sample.n =
      is_exact_ ? exact_sums_.weight : (has_whole_weights_ ? Quantity::decimal(weight) : Quantity::approximate(weight));
  sample.values = spread_of_values(sample.n);
  sample.statistics = model_.takes_logarithm ? spread_of(approximate(logarithms_.summary())) : sample.values;
  sample.least = is_exact_ ? least_ : Quantity::decimal(extent_.least);
  sample.greatest = is_exact_ ? greatest_ : Quantity::decimal(extent_.greatest);
  if (model_.has_base) sample.base = base();
  if (model_.counts_labels) sample.counts = counts();
  sample.observations = observations_;
  return sample;
}

}  // namespace bayeskit::estimation
