#include <algorithm>
#include <array>
#include <cmath>

#include "estimation/plot_axis.hpp"
#include "estimation/plots.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

using Numbers = std::vector<double>;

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
  // The peak may be outside the window.
  const Numbers summit = summit_of(shape);
  return exponentiated(logarithms, summit.empty() ? std::ranges::max(logarithms) : shape->log_at(summit));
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
    const Numbers x = PlotAxis(estimation, options, i).detailed_points(count);
    const Numbers logarithms =
        logarithms_along(x, [&](double at) { return estimation.likelihood().log_profile(i, at) + constant; });
    all.push_back({estimation.parameters()[i], x, with_unit_area(x, logarithms), logarithms,
                   density_along(x, estimation.prior(), i), density_along(x, estimation.posterior(), i)});
  }
  return all;
}

void require_two_parameters(const Estimation& estimation) {
  constexpr Message not_two{"no-grid",
                            "A grid needs two free parameters, and this family has {parameters}. Use estimateCurves.",
                            "网格需要两个自由参数，而该分布的参数为 {parameters}。请使用 estimateCurves。"};
  if (estimation.parameters().size() != 2 || estimation.model().takes_labels) {
    fail(not_two, {{"parameters", estimation.parameters()}});
  }
}

Grid grid(const Estimation& estimation, const PlotOptions& options) {
  require_two_parameters(estimation);
  const std::size_t count = count_points(estimation, options, 60, limits::grid_points);
  const Numbers x = PlotAxis(estimation, options, 0).points_through_peaks(count);
  const Numbers y = PlotAxis(estimation, options, 1).points_through_peaks(count);
  return {estimation.parameters(),
          x,
          y,
          surface(x, y, &estimation.likelihood()),
          surface(x, y, estimation.prior()),
          surface(x, y, estimation.posterior())};
}

}  // namespace bayeskit::estimation
