#include <algorithm>

#include "estimation/plots.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

using Numbers = std::vector<double>;

// Where a shape has most of its weight. Quartiles find that even under a heavy tail.
std::optional<Interval> focus_of(const Shape* shape, std::size_t parameter) {
  if (shape == nullptr) return {};
  const Point peak = shape->peak().point;
  std::optional<Interval> focus;
  if (shape->is_proper()) {
    const auto [lower, upper] = shape->marginal(parameter).between(0.25);
    focus = {lower - 2.5 * (upper - lower), upper + 2.5 * (upper - lower)};
  }
  if (!peak.empty()) {
    const double top = peak[parameter].value();
    const double reach = focus ? 0.05 * (focus->upper - focus->lower) : (top == 0 ? 1 : 2 * std::abs(top));
    const Interval wide = focus.value_or(Interval{top, top});
    focus = {std::min(wide.lower, top - reach), std::max(wide.upper, top + reach)};
  }
  if (!focus || !(focus->lower < focus->upper) || !std::isfinite(focus->upper - focus->lower)) return {};
  return focus;
}

void add_even_points(Numbers& points, const Interval& interval, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    points.push_back(
        std::lerp(interval.lower, interval.upper, static_cast<double>(i) / static_cast<double>(count - 1)));
  }
}

// The stretch of one parameter to draw, and the places within it that need detail.
struct Axis {
  Axis(const Estimation& estimation, const PlotOptions& options, std::size_t parameter) {
    const Interval domain = estimation.likelihood().domain(parameter);
    for (const Shape* shape : {&estimation.likelihood(), estimation.prior(), estimation.posterior()}) {
      if (const auto focus = focus_of(shape, parameter)) foci.push_back(*focus);
    }
    const std::string& name = estimation.parameters()[parameter];
    const auto given = std::ranges::find(options.window, name, &Keyed<Numbers>::name);
    const auto ends = given == options.window.end() ? std::nullopt : std::optional(given->value);
    if (ends) {
      if (ends->size() == 2) window = {ends->front(), ends->back()};
    } else if (std::isfinite(domain.upper - domain.lower)) {
      window = domain;
    } else if (foci.empty()) {
      const double anchor = std::clamp(0.0, domain.lower, domain.upper);
      window = {anchor - 1, anchor + 1};
    } else {
      for (const Interval& focus : foci)
        window = {std::min(window.lower, focus.lower), std::max(window.upper, focus.upper)};
    }
    window = overlap(window, domain);
    if (!(window.lower < window.upper) || !std::isfinite(window.upper - window.lower)) {
      Place("options.window")[name].reject(
          ends, {"two rising numbers within the parameter's range", "参数范围内由小到大的两个数"});
    }
  }

  static Interval overlap(const Interval& left, const Interval& right) {
    return {std::max(left.lower, right.lower), std::min(left.upper, right.upper)};
  }

  // Even points, and more across any peak that they would step over.
  [[nodiscard]] Numbers detailed_points(std::size_t count) const {
    Numbers points;
    add_even_points(points, window, count);
    for (const Interval& focus : foci) {
      const Interval part = overlap(focus, window);
      const double share = (part.upper - part.lower) / (window.upper - window.lower);
      if (share <= 0 || share > 0.2) continue;
      const auto middle = static_cast<std::ptrdiff_t>(points.size());
      add_even_points(points, part, count / 2 + 1);
      std::inplace_merge(points.begin(), points.begin() + middle, points.end());
    }
    points.erase(std::ranges::unique(points).begin(), points.end());
    return points;
  }

  Interval window{HUGE_VAL, -HUGE_VAL};
  std::vector<Interval> foci;
};

// Where the function is infinite or undefined, as it may be at an end, it is taken half a step away.
Numbers logarithms_along(const Numbers& x, const std::function<double(double)>& function) {
  Numbers logarithms;
  for (std::size_t i = 0; i < x.size(); ++i) {
    double logarithm = function(x[i]);
    if (!(logarithm < HUGE_VAL)) logarithm = function((x[i] + x[i == 0 ? 1 : i - 1]) / 2);
    logarithms.push_back(logarithm < HUGE_VAL ? logarithm : -HUGE_VAL);
  }
  return logarithms;
}

Numbers exponentiated(Numbers logarithms, double unit) {
  for (double& each : logarithms) each = each == -HUGE_VAL ? 0 : std::exp(each - unit);
  return logarithms;
}

Numbers with_unit_area(const Numbers& x, const Numbers& logarithms) {
  Numbers heights = exponentiated(logarithms, std::ranges::max(logarithms));
  double area = 0;
  for (std::size_t i = 1; i < x.size(); ++i) area += (x[i] - x[i - 1]) * (heights[i] + heights[i - 1]) / 2;
  for (double& height : heights) height = area > 0 ? height / area : 0;
  return heights;
}

Numbers density_along(const Numbers& x, const Shape* shape, std::size_t parameter) {
  if (shape == nullptr || !shape->is_proper()) return {};
  const Law law = shape->marginal(parameter);
  return law.log_density ? exponentiated(logarithms_along(x, law.log_density), 0) : Numbers();
}

Numbers surface(const Numbers& x, const Numbers& y, const Shape* shape) {
  if (shape == nullptr || (shape->is_proper() && !shape->marginal(0).log_density)) return {};
  Numbers logarithms;
  for (const double second : y) {
    logarithms.append_range(
        logarithms_along(x, [&](double first) { return shape->log_at(std::array{first, second}); }));
  }
  return exponentiated(logarithms, std::ranges::max(logarithms));
}

std::size_t count_points(const Estimation& estimation, const PlotOptions& options, std::size_t usual,
                         std::size_t most) {
  for (const auto& [name, ends] : options.window) Place("options.window").allow(name, estimation.parameters());
  return options.points ? whole_within(2, most, static_cast<double>(*options.points), "options.points") : usual;
}

}  // namespace

std::vector<Curve> curves(const Estimation& estimation, const PlotOptions& options) {
  const std::size_t count = count_points(estimation, options, 200, limits::curve_points);
  limits::check(count * estimation.parameters().size(), limits::plotted_cells, {"points", "点"});
  const double constant = estimation.model().constant(estimation.sample()).value_or(Mass{}).log;
  std::vector<Curve> all;
  for (std::size_t i = 0; i < estimation.parameters().size(); ++i) {
    const Numbers x = Axis(estimation, options, i).detailed_points(count);
    const Numbers logarithms =
        logarithms_along(x, [&](double at) { return estimation.likelihood().log_profile(i, at) + constant; });
    all.push_back({estimation.parameters()[i], x, with_unit_area(x, logarithms), logarithms,
                   density_along(x, estimation.prior(), i), density_along(x, estimation.posterior(), i)});
  }
  return all;
}

Grid grid(const Estimation& estimation, const PlotOptions& options) {
  constexpr Message not_two{"no-grid",
                            "A grid needs two free parameters, and this family has {parameters}. Use estimateCurves.",
                            "网格需要两个自由参数，而该分布的参数为 {parameters}。请使用 estimateCurves。"};
  if (estimation.parameters().size() != 2 || estimation.model().takes_labels) {
    fail(not_two, {{"parameters", estimation.parameters()}});
  }
  const std::size_t count = count_points(estimation, options, 60, limits::grid_points);
  Numbers x;
  Numbers y;
  add_even_points(x, Axis(estimation, options, 0).window, count);
  add_even_points(y, Axis(estimation, options, 1).window, count);
  return {estimation.parameters(),
          x,
          y,
          surface(x, y, &estimation.likelihood()),
          surface(x, y, estimation.prior()),
          surface(x, y, estimation.posterior())};
}

}  // namespace bayeskit::estimation
