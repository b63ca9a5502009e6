#pragma once

#include "distributions/estimator.hpp"
#include "estimation/scan.hpp"

namespace bayeskit::estimation {

// Some of the values, all within the family's support.
struct ValueBatch {
  static constexpr std::size_t most = 16384;  // few enough to stay in the processor's cache between passes

  std::span<const double> values;
  Scan scanned;
  std::span<const double> weights{};     // all positive, or empty for weights of 1
  std::span<const Observation> exact{};  // the same again, for a sample small enough to work out exactly
};

// Gathers a sample's sufficient statistics.
class Accumulator {
 public:
  explicit Accumulator(const SamplingModel& model) : model_(model) {}

  void add(const ValueBatch& batch);
  [[nodiscard]] SampleStatistics sample() const;

 private:
  void count(const ValueBatch& batch);
  void add_exactly(const Observation& observation);
  [[nodiscard]] SampleStatistics::Spread spread_of_values(const Quantity& n) const;
  [[nodiscard]] Point counts() const;
  [[nodiscard]] Mass base() const;

  const SamplingModel& model_;
  Moments values_;
  Moments logarithms_;
  Moments log_complements_;
  Interval range_{HUGE_VAL, -HUGE_VAL};
  bool has_whole_weights_ = true;
  std::vector<double> counts_;  // by label, or by small whole value for the model's `base`
  double log_base_ = 0;         // of the values too large for `counts_`
  std::vector<Observation> observations_;
  std::vector<double> scratch_;

  bool is_exact_ = true;
  ExactSums exact_sums_;
  Point exact_counts_;
  Quantity least_;
  Quantity greatest_;
};

}  // namespace bayeskit::estimation
