#pragma once

#include <functional>

#include "estimation/estimation.hpp"

// Choosing the stretch of a parameter that a plot shows.
namespace bayeskit::estimation {

// How far from 0 a function that is 0 there first falls to `floor`, or `room` if it stays above it that far.
// The search starts at `guess`, and takes a step for each factor of 2 that this is out by.
double distance_to(double floor, const std::function<double(double)>& function, double guess, double room);

// The peak of a shape with a density. It is empty unless the peak is one point of finite height.
std::vector<double> summit_of(const Shape* shape);

// The least interval that holds both.
Interval hull(const Interval& left, const Interval& right);
inline constexpr Interval nowhere{HUGE_VAL, -HUGE_VAL};

// The view of the likelihood and the posterior, with the prior too unless it would squeeze them, as a vague one does.
Interval with_prior(const Interval& view, const Interval& prior);

// The stretch of one parameter to draw, and the places within it that need detail.
class PlotAxis {
 public:
  PlotAxis(const Estimation& estimation, const PlotOptions& options, std::size_t parameter);

  // Even points, and more across any peak that they would step over.
  [[nodiscard]] std::vector<double> detailed_points(std::size_t count) const;
  // Even points, except that the one nearest to each peak is moved onto it.
  [[nodiscard]] std::vector<double> points_through_peaks(std::size_t count) const;

 private:
  Interval window_ = nowhere;
  std::vector<Interval> foci_;
  std::vector<double> peaks_;
};

}  // namespace bayeskit::estimation
