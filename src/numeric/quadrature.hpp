#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "numeric/special.hpp"

namespace bayeskit {

// The integral of a function over an interval that may be infinite. Points crowd toward each cut on a logarithmic
// scale, so a peak or a singularity there is found whatever its width. The last sliver beside a cut, which doubles
// cannot resolve, is integrated as a power of the distance: under x^−0.999 it holds most of the area.
// Elsewhere a value that is not finite counts as 0.
class Integral {
 public:
  // `cuts` rise from one end to the other. No two neighbours are both infinite. `corners`, which rise too, are
  // where the function may have no derivative. They cost nothing where it is negligible.
  Integral(RealFunction function, std::span<const double> cuts, std::span<const double> corners = {});

  double value = 0;
  double magnitude = 0;  // the integral of the absolute value
  double error = 0;

  // Where neither holds, the integral may be finite, but `value` cannot be trusted.
  [[nodiscard]] bool converges() const { return error <= 1e-5 * magnitude; }
  [[nodiscard]] bool diverges() const { return std::isinf(error); }
  // For a function that is nowhere negative: where this share of the integral is reached.
  [[nodiscard]] double quantile(double share) const;

 private:
  // The part of a stretch that lies nearer to a finite end than `distance`, or further out toward an infinite one.
  struct Sliver {
    double distance = 0;
    double exponent = 1;  // the area within d of a finite end goes as d^exponent, and beyond d as d^−exponent
    double value = 0;
    double error = 0;
  };

  // From one cut to the next.
  struct Stretch {
    std::array<double, 2> ends;
    std::array<Sliver, 2> slivers{};

    [[nodiscard]] double point(std::size_t side, double distance) const;
    [[nodiscard]] double point_at(double t) const;
  };

  // Some values of the substituted variable t, within one stretch.
  struct Panel {
    std::size_t stretch;
    double from;
    double to;
    double value = 0;
    double error = 0;
  };

  [[nodiscard]] Sliver fit_sliver(const Stretch& stretch, std::size_t side, double distance) const;
  [[nodiscard]] Sliver find_sliver(const Stretch& stretch, std::size_t side) const;
  void add_stretch(double lower, double upper);
  [[nodiscard]] double integrand(const Stretch& stretch, double t) const;
  [[nodiscard]] double split_of(const Panel& panel, std::span<const double> corners) const;
  [[nodiscard]] Panel measured(Panel panel) const;

  RealFunction function_;
  std::vector<Stretch> stretches_;
  std::vector<Panel> panels_;
};

}  // namespace bayeskit
