#pragma once

#include <span>
#include <vector>

#include "numeric/special.hpp"

namespace bayeskit {

// The integral of a function over an interval that may be infinite. Points crowd toward each cut on a logarithmic
// scale, so a peak or a singularity there is found whatever its width. Where the function is not finite it counts as 0.
class Integral {
 public:
  // `cuts` rise from one end to the other. No two neighbours are both infinite.
  Integral(RealFunction function, std::span<const double> cuts);

  double value = 0;
  double magnitude = 0;  // the integral of the absolute value
  double error = 0;      // which is large where the integral diverges

  [[nodiscard]] bool converges() const { return error <= 1e-5 * magnitude; }
  // For a function that is nowhere negative: where this share of the integral is reached.
  [[nodiscard]] double quantile(double share) const;

 private:
  // A stretch of the substituted variable, between two cuts.
  struct Panel {
    double lower;
    double upper;
    double from;
    double to;
    double value = 0;
    double error = 0;
  };

  [[nodiscard]] double integrand(const Panel& panel, double t) const;
  [[nodiscard]] Panel measured(Panel panel) const;

  RealFunction function_;
  std::vector<Panel> panels_;
};

}  // namespace bayeskit
