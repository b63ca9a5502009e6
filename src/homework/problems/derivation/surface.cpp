#include "homework/problems/derivation/surface.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/random.hpp"

namespace bayeskit::homework {
namespace {

using Point = Surface::Point;
using Function = Surface::Function;

// The slope along one parameter, from four points around this one.
double slope(const Function& function, Point point, std::size_t parameter, double step) {
  const double center = point[parameter];
  const auto at = [&](double steps) {
    point[parameter] = center + steps * step;
    return function(point);
  };
  return (8 * (at(1) - at(-1)) - (at(2) - at(-2))) / (12 * step);
}

}  // namespace

Surface::Surface(const estimation::Shape& shape, const estimation::Estimation& estimation)
    : shape_(&shape), peak_(estimation::values_of(shape.peak().point)) {
  peak_.resize(estimation.parameters().size(), 0.5);
  Point reaches;
  for (std::size_t i = 0; i < peak_.size(); ++i) {
    const auto [lower, upper] = shape.domain(i);
    reaches.push_back(std::isfinite(upper - lower) ? upper - lower
                                                   : reach_of(i, std::max(estimation.sample().n.value(), 1.0)));
  }
  // A support that moves with the parameter may leave it little room.
  for (int attempt = 0; attempt < 8 && !has_probes(); ++attempt) {
    choose_probes(reaches, estimation.model().estimates_shares);
    for (double& reach : reaches) reach /= 8;
  }
}

Function Surface::truth() const {
  return [shape = shape_](const Point& point) { return shape->log_at(point); };
}

Function Surface::derivative_of(const Function& function, std::size_t parameter) const {
  return [function, parameter, step = 1e-4 * scales_[parameter]](const Point& point) {
    return slope(function, point, parameter, step);
  };
}

bool Surface::has_root(const Function& function, std::size_t parameter, double value) const {
  Point point = peak_;
  point[parameter] = value;
  const double at_point = std::abs(function(point));
  point[parameter] += 1e-2 * scales_[parameter];
  return at_point < 1e-4 * std::abs(function(point));
}

bool Surface::agree(const Function& own, const Function& right, bool up_to_constant) const {
  if (!has_probes()) return false;
  const double own_base = up_to_constant ? own(probes_[0]) : 0;
  const double right_base = up_to_constant ? right(probes_[0]) : 0;
  double size = 0;
  for (const Point& probe : probes_) size = std::max(size, std::abs(right(probe) - right_base));
  // Wide enough for the six digits to which an irrational coefficient is shown.
  return std::ranges::all_of(probes_, [&](const Point& probe) {
    return std::abs(own(probe) - own_base - (right(probe) - right_base)) <= 2e-5 * size + 1e-8;
  });
}

// How far from the peak the logarithm has fallen by about 1 for each observation. Much further out one term dwarfs the
// others, and a mistake in those would go unseen.
double Surface::reach_of(std::size_t parameter, double size) const {
  const double start = peak_[parameter] == 0 ? 1 : 2 * std::abs(peak_[parameter]);
  double reach = start;
  for (int attempt = 0; attempt < 80; ++attempt) {
    double highest = -HUGE_VAL;
    for (const double side : {-1, 1}) {
      Point point = peak_;
      point[parameter] += side * reach;
      highest = std::max(highest, shape_->log_at(point));
    }
    const double fall = (shape_->log_at(peak_) - highest) / size;
    if (fall > 0.1 && fall < 2) return reach;
    reach *= fall <= 0.1 ? 2 : 0.5;
  }
  return start;
}

// Seeded points around the peak at which the function is not zero, and is smooth for a step on either side.
void Surface::choose_probes(const Point& reaches, bool are_shares) {
  Point starts;
  scales_.clear();
  probes_.clear();
  for (std::size_t i = 0; i < peak_.size(); ++i) {
    const auto [lower, upper] = shape_->domain(i);
    starts.push_back(std::max(lower, peak_[i] - reaches[i]));
    scales_.push_back(std::min(upper, peak_[i] + reaches[i]) - starts[i]);
  }
  Random random(1);
  for (int attempt = 0; attempt < 200 && probes_.size() < 8; ++attempt) {
    Point point;
    double total = 0;
    for (std::size_t i = 0; i < peak_.size(); ++i)
      total += point.emplace_back(starts[i] + scales_[i] * (0.1 + 0.8 * random.uniform()));
    for (double& share : point) share /= are_shares ? total : 1;
    bool is_smooth = true;
    for (std::size_t i = 0; i < point.size() && is_smooth; ++i) {
      const double near = slope(truth(), point, i, 1e-4 * scales_[i]),
                   wide = slope(truth(), point, i, 3e-4 * scales_[i]);
      is_smooth = std::abs(near - wide) <= 1e-5 * (std::abs(near) + 1 / scales_[i]);
    }
    if (is_smooth) probes_.push_back(point);
  }
}

}  // namespace bayeskit::homework
