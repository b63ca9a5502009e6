#pragma once

#include "classifier/learn/value_counts.hpp"

namespace bayeskit {

// A Gaussian kernel on every value. A query costs by the range of the values in bandwidths, not by their number.
class KernelDensity {
 public:
  // `values` must outlive it.
  KernelDensity(std::span<const ValueCounts::Entry> values, double bandwidth);

  // Silverman's rule of thumb, as in R's bw.nrd0.
  static double usual_bandwidth(std::span<const ValueCounts::Entry> values, double deviation);

  [[nodiscard]] double log_density(double x) const;
  [[nodiscard]] double bandwidth() const { return bandwidth_; }

 private:
  static constexpr std::size_t series_terms = 24;

  // The values within half a bandwidth. With u and t for a query and a value, in bandwidths from the centre,
  // e^(−(u−t)²/2) = e^(−u²/2) Σ uᵏ [tᵏ e^(−t²/2) / k!], and the brackets can be summed over the values beforehand.
  struct Box {
    std::span<const ValueCounts::Entry> values;
    double centre;
    std::vector<double> series;  // empty where summing the values one by one is quicker
  };

  std::span<const ValueCounts::Entry> values_;
  std::vector<Box> boxes_;
  double bandwidth_;
  double log_scale_;
};

}  // namespace bayeskit
