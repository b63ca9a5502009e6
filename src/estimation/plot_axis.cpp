#include "estimation/plot_axis.hpp"

#include <algorithm>
#include <cmath>

namespace bayeskit::estimation {
namespace {

double width_of(const Interval& interval) { return interval.upper - interval.lower; }
bool is_drawable(const Interval& interval) { return width_of(interval) > 0 && std::isfinite(width_of(interval)); }

Interval overlap(const Interval& left, const Interval& right) {
  return {std::max(left.lower, right.lower), std::min(left.upper, right.upper)};
}

// From the peak down to under 1% of it on each side. A heavy tail is cut at ten times the width of the peak itself.
Interval around_peak(const Shape& shape, std::size_t parameter, double peak) {
  const Interval domain = shape.domain(parameter);
  const double top = shape.log_profile(parameter, peak);
  const auto reach = [&](double sign, double room) {
    const auto fall = [&](double distance) { return shape.log_profile(parameter, peak + sign * distance) - top; };
    const double shoulder = distance_to(-0.5, fall, peak == 0 ? 1 : std::abs(peak) / 8, room);
    return distance_to(-5, fall, shoulder, std::min(room, 10 * shoulder));
  };
  const double below = reach(-1, peak - domain.lower);
  const double above = reach(1, domain.upper - peak);
  // The margin shows the drop where a likelihood ends at its peak, as a uniform's does.
  const double margin = (below + above) / 20;
  return {peak - std::max(below, margin), peak + std::max(above, margin)};
}

// Where a shape has most of its weight.
Interval focus_of(const Shape* shape, std::size_t parameter, bool is_density) {
  if (shape == nullptr) return nowhere;
  const std::vector<double> summit = summit_of(shape);
  Interval focus = summit.empty() ? nowhere : around_peak(*shape, parameter, summit[parameter]);
  if (shape->is_proper() && (is_density || summit.empty())) {
    // A marginal is wider than a profile. Quartiles find it even under a heavy tail.
    const Law law = shape->marginal(parameter);
    const Interval middle = law.between(0.25);
    focus = hull(focus, {middle.lower - 2.5 * width_of(middle), middle.upper + 2.5 * width_of(middle)});
    // At a pole, as in Gamma(0.001, 1), even the upper quartile may be too near zero to draw.
    if (summit.empty() && law.mean) focus = hull(focus, {law.mean->value(), law.mean->value()});
  }
  if (const Point peak = summit.empty() ? shape->peak().point : Point(); !peak.empty()) {
    const double at = peak[parameter].value();
    const double reach = is_drawable(focus) ? width_of(focus) / 20 : (at == 0 ? 1 : 2 * std::abs(at));
    focus = hull(focus, {at - reach, at + reach});
  }
  focus = overlap(focus, shape->domain(parameter));
  return is_drawable(focus) ? focus : nowhere;
}

Interval chosen_window(const Interval& view, const Interval& prior, const Interval& domain) {
  const Interval window = with_prior(view, prior);
  // A probability is shown from 0 to 1, unless its curves would be a spike there.
  if (is_drawable(domain) && (!is_drawable(window) || width_of(window) > width_of(domain) / 10)) return domain;
  if (is_drawable(window)) return window;
  const double anchor = std::clamp(0.0, domain.lower, domain.upper);
  return {anchor - 1, anchor + 1};
}

void add_even_points(std::vector<double>& points, const Interval& interval, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    points.push_back(
        std::lerp(interval.lower, interval.upper, static_cast<double>(i) / static_cast<double>(count - 1)));
  }
}

}  // namespace

double distance_to(double floor, const std::function<double(double)>& function, double guess, double room) {
  // A function that is undefined somewhere counts as fallen there.
  const auto is_above = [&](double distance) { return function(distance) > floor; };
  if (!(room > 0 && guess > 0)) return 0;
  double inside = std::min(guess, room);
  double outside = inside;
  while (is_above(outside)) {
    if (outside >= room) return room;
    inside = outside;
    outside = std::min(2 * outside, room);
  }
  while (!is_above(inside)) {
    outside = inside;
    inside /= 2;
    if (inside < guess * 1e-18) return 0;
  }
  for (int step = 0; step < 12; ++step) {
    const double middle = (inside + outside) / 2;
    (is_above(middle) ? inside : outside) = middle;
  }
  return inside;
}

std::vector<double> summit_of(const Shape* shape) {
  if (shape == nullptr || (shape->is_proper() && !shape->marginal(0).log_density)) return {};
  const Peak peak = shape->peak();
  if (peak.point.empty() || peak.kind == Peak::Kind::unbounded) return {};
  std::vector<double> summit = values_of(peak.point);
  return std::isfinite(shape->log_at(summit)) ? summit : std::vector<double>();
}

Interval hull(const Interval& left, const Interval& right) {
  return {std::min(left.lower, right.lower), std::max(left.upper, right.upper)};
}

Interval with_prior(const Interval& view, const Interval& prior) {
  const Interval both = hull(view, prior);
  return !is_drawable(view) || width_of(both) <= 4 * width_of(view) ? both : view;
}

PlotAxis::PlotAxis(const Estimation& estimation, const PlotOptions& options, std::size_t parameter) {
  const Interval likelihood = focus_of(&estimation.likelihood(), parameter, false);
  const Interval posterior = focus_of(estimation.posterior(), parameter, true);
  const Interval prior = focus_of(estimation.prior(), parameter, true);
  foci_ = {likelihood, posterior, prior};
  for (const Shape* shape : {&estimation.likelihood(), estimation.posterior(), estimation.prior()}) {
    if (const auto summit = summit_of(shape); !summit.empty()) peaks_.push_back(summit[parameter]);
  }

  const Interval domain = estimation.likelihood().domain(parameter);
  const std::string& name = estimation.parameters()[parameter];
  const auto given = std::ranges::find(options.window, name, &Keyed<std::vector<double>>::name);
  const auto ends = given == options.window.end() ? std::nullopt : std::optional(given->value);
  if (!ends) window_ = chosen_window(hull(likelihood, posterior), prior, domain);
  if (ends && ends->size() == 2) window_ = {ends->front(), ends->back()};
  window_ = overlap(window_, domain);
  if (!is_drawable(window_)) {
    Place("options.window")[name].reject(
        ends, {"two rising numbers within the parameter's range", "参数范围内由小到大的两个数"});
  }
}

std::vector<double> PlotAxis::detailed_points(std::size_t count) const {
  std::vector<double> points;
  add_even_points(points, window_, count);
  for (const Interval& focus : foci_) {
    const Interval part = overlap(focus, window_);
    if (!is_drawable(part) || width_of(part) > width_of(window_) / 5) continue;
    const auto middle = static_cast<std::ptrdiff_t>(points.size());
    add_even_points(points, part, count / 2 + 1);
    std::inplace_merge(points.begin(), points.begin() + middle, points.end());
  }
  points.erase(std::ranges::unique(points).begin(), points.end());
  return points;
}

std::vector<double> PlotAxis::points_through_peaks(std::size_t count) const {
  std::vector<double> points;
  add_even_points(points, window_, count);
  for (const double peak : peaks_) {
    const auto above = std::ranges::lower_bound(points, peak);
    if (above == points.begin() || above == points.end() || *above == peak) continue;
    const auto below = above - 1;
    const auto is_free = [&](auto point) { return !std::ranges::contains(peaks_, *point); };
    const bool moves_below = is_free(below) && (!is_free(above) || peak - *below < *above - peak);
    if (moves_below || is_free(above)) *(moves_below ? below : above) = peak;
  }
  return points;
}

}  // namespace bayeskit::estimation
