#pragma once

#include <functional>
#include <optional>

#include "numeric/quantity.hpp"

namespace bayeskit::estimation {

struct Interval {
  double lower;
  double upper;
};

// The distribution of one parameter: a prior's or a posterior's marginal, or the pivot of a confidence interval.
struct Law {
  std::optional<Quantity> mean;  // these two are absent where the integral diverges
  std::optional<Quantity> variance;
  std::function<double(double)> quantile;
  std::function<double(double)> log_density;  // empty for a list of hypotheses

  // Leaves out `tail` of the probability at each end.
  [[nodiscard]] Interval between(double tail) const { return {quantile(tail), quantile(1 - tail)}; }
};

Law beta_law(const Quantity& alpha, const Quantity& beta);
Law gamma_law(const Quantity& shape, const Quantity& rate);
Law inverse_gamma_law(const Quantity& shape, const Quantity& scale);
Law normal_law(const Quantity& mean, const Quantity& variance);
Law student_law(const Quantity& freedom, const Quantity& location, const Quantity& squared_scale);
// Of origin + reach × Pareto(shape, 1). A negative reach points it downward.
Law pareto_law(const Quantity& shape, const Quantity& origin, const Quantity& reach);

// The Clopper–Pearson interval for a probability.
Interval proportion_interval(const Quantity& successes, const Quantity& failures, double tail);

}  // namespace bayeskit::estimation
