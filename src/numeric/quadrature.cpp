#include "numeric/quadrature.hpp"

#include "numeric/math_policy.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <cmath>

namespace bayeskit {
namespace {

constexpr int reach = 6;              // of t
constexpr double furthest = 0x1p290;  // just under e^sinh(reach), and a cube of it is still finite
constexpr double probe_ratio = 64;    // between the distances at which a sliver's power is measured
constexpr int most_splits = 150;

struct Node {
  std::size_t side;  // of the end that `distance` belongs to
  double distance;
  double slope;  // dx/dt
};

// The double-exponential substitution.
Node node_at(const std::array<double, 2>& ends, double t) {
  const double rise = std::exp(t);
  const double sinh = (rise - 1 / rise) / 2;
  const double cosh = rise - sinh;
  if (std::isinf(ends[0]) || std::isinf(ends[1])) {
    const double distance = std::exp(std::isinf(ends[1]) ? sinh : -sinh);
    return {std::isinf(ends[1]) ? 0U : 1U, distance, distance * cosh};
  }
  const double share = 1 / (1 + std::exp(std::abs(sinh)));
  const double distance = (ends[1] - ends[0]) * share;
  return {sinh < 0 ? 0U : 1U, distance, distance * (1 - share) * cosh};
}

// The t at which a sliver of this side begins.
double t_at(const std::array<double, 2>& ends, std::size_t side, double distance) {
  const double width = ends[1] - ends[0];
  const double outward = std::isinf(ends[side]) ? distance : std::isinf(width) ? 1 / distance : width / distance - 1;
  return std::asinh(std::log(outward)) * (side == 0 ? -1 : 1);
}

}  // namespace

// An infinite end's distances are measured from the other end.
double Integral::Stretch::point(std::size_t side, double distance) const {
  if (std::isinf(ends[side])) side = 1 - side;
  return side == 0 ? ends[0] + distance : ends[1] - distance;
}

double Integral::Stretch::point_at(double t) const {
  const Node node = node_at(ends, t);
  return point(node.side, node.distance);
}

// Three probes give the power twice over, and the difference between the two bounds the error.
Integral::Sliver Integral::fit_sliver(const Stretch& stretch, std::size_t side, double distance) const {
  const bool is_open = std::isinf(stretch.ends[side]);
  std::array<double, 3> distances{};
  std::array<double, 3> areas{};  // for each unit of ln(distance)
  for (std::size_t i = 0; i < 3; ++i, distance *= is_open ? 1 / probe_ratio : probe_ratio) {
    const double x = stretch.point(side, distance);
    distances[i] = is_open ? distance : std::abs(x - stretch.ends[side]);
    areas[i] = function_(x) * distances[i];
  }
  if (areas[0] == 0 || std::isnan(areas[0])) return {distances[0]};
  const auto exponent_from = [&](std::size_t i) {
    return std::log(areas[i + 1] / areas[i]) / std::abs(std::log(distances[i + 1] / distances[i]));
  };
  const double exponent = exponent_from(0);
  const double drift = std::abs(exponent_from(1) - exponent);
  if (std::isinf(areas[0]) || (exponent < 1e-9 && drift < 1e-3)) return {distances[0], 1, 0, HUGE_VAL};
  if (!(exponent > 0) || !std::isfinite(drift)) return {distances[0], 1, 0, 1e3 * std::abs(areas[0])};
  const double area = areas[0] / exponent;
  return {distances[0], exponent, area, std::abs(area) * drift / exponent * (1 + 1 / exponent)};
}

Integral::Sliver Integral::find_sliver(const Stretch& stretch, std::size_t side) const {
  const double end = stretch.ends[side];
  if (std::isinf(end)) return fit_sliver(stretch, side, furthest);
  const double width = stretch.ends[1] - stretch.ends[0];
  const double widest = width * 0x1p-14;
  const double nearest = std::max((std::isinf(width) ? 1 : width) / furthest, std::abs(end) * 0x1p-46);
  Sliver best = fit_sliver(stretch, side, std::min(nearest, widest));
  // A formula such as 1 − x/θ is itself noisy beside its pole, where a wider sliver fits better.
  while (end != 0 && best.exponent < 0.9 && best.distance * probe_ratio < widest) {
    const Sliver wider = fit_sliver(stretch, side, best.distance * probe_ratio);
    if (wider.exponent >= 0.9 || !(wider.error < best.error)) break;
    best = wider;
  }
  return best;
}

void Integral::add_stretch(double lower, double upper) {
  Stretch& stretch = stretches_.emplace_back(Stretch{{lower, upper}});
  stretch.slivers = {find_sliver(stretch, 0), find_sliver(stretch, 1)};
  const double first = t_at(stretch.ends, 0, stretch.slivers[0].distance);
  const double last = t_at(stretch.ends, 1, stretch.slivers[1].distance);
  for (int t = -reach; t < reach; t += 2) {
    const Panel panel{stretches_.size() - 1, std::max(first, t + 0.0), std::min(last, t + 2.0)};
    if (panel.from < panel.to) panels_.push_back(measured(panel));
  }
}

Integral::Integral(RealFunction function, std::span<const double> cuts, std::span<const double> corners)
    : function_(std::move(function)) {
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i - 1] < cuts[i]) add_stretch(cuts[i - 1], cuts[i]);
  }
  const auto add = [&](const auto& part) {
    value += part.value;
    magnitude += std::abs(part.value);
    error += part.error;
  };
  for (int splits = 0;; ++splits) {
    value = magnitude = error = 0;
    for (const Panel& panel : panels_) add(panel);
    // The estimate is of the cruder rule's error, and the finer rule's is far smaller.
    if (error <= 1e-10 * magnitude || splits == most_splits) break;
    const auto worst = std::ranges::max_element(panels_, {}, &Panel::error);
    Panel second = *worst;
    second.from = worst->to = split_of(*worst, corners);
    *worst = measured(*worst);
    panels_.insert(worst + 1, measured(second));
  }
  for (const Stretch& stretch : stretches_) std::ranges::for_each(stretch.slivers, add);
}

// The corner nearest to the panel's middle, or without one the middle. Halving would take a dozen splits to close in.
double Integral::split_of(const Panel& panel, std::span<const double> corners) const {
  const Stretch& stretch = stretches_[panel.stretch];
  const auto [lower, upper] = stretch.ends;
  const double middle = (panel.from + panel.to) / 2;
  double split = middle;
  double nearest = (1 - 1e-6) * (panel.to - middle);
  const auto next =
      static_cast<std::size_t>(std::ranges::lower_bound(corners, stretch.point_at(middle)) - corners.begin());
  for (std::size_t i = next == 0 ? 0 : next - 1; i <= next && i < corners.size(); ++i) {
    const double outward = (std::isinf(lower) ? 1 : corners[i] - lower) / (std::isinf(upper) ? 1 : upper - corners[i]);
    const double t = std::asinh(std::log(outward));
    if (!(std::abs(t - middle) < nearest)) continue;
    nearest = std::abs(t - middle);
    split = t;
  }
  return split;
}

double Integral::integrand(const Stretch& stretch, double t) const {
  const auto [side, distance, slope] = node_at(stretch.ends, t);
  const double x = stretch.point(side, distance);
  const double rounded = std::abs(x - stretch.ends[side]);
  if (rounded == 0) return 0;
  // Beside a pole, rounding x changes the height by much. The sliver's power says by how much.
  const double exponent = stretch.slivers[side].exponent;
  const double height = function_(x) * slope * (exponent < 0.999 ? std::pow(distance / rounded, exponent - 1) : 1);
  return std::isfinite(height) ? height : 0;
}

Integral::Panel Integral::measured(Panel panel) const {
  const double half = (panel.to - panel.from) / 2;
  panel.value = boost::math::quadrature::gauss_kronrod<double, 15>::integrate(
      [&](double z) { return half * integrand(stretches_[panel.stretch], panel.from + half * (z + 1)); }, -1.0, 1.0, 0,
      0.0, &panel.error);
  return panel;
}

double Integral::quantile(double share) const {
  double rest = share * value;
  auto panel = panels_.begin();
  for (std::size_t i = 0; i < stretches_.size(); ++i) {
    const Stretch& stretch = stretches_[i];
    const auto in_sliver = [&](std::size_t side, double outer_area) {
      const Sliver& sliver = stretch.slivers[side];
      const double power = (std::isinf(stretch.ends[side]) ? -1 : 1) / sliver.exponent;
      return stretch.point(side, sliver.distance * std::pow(outer_area / sliver.value, power));
    };
    if (rest < stretch.slivers[0].value) return in_sliver(0, rest);
    rest -= stretch.slivers[0].value;
    for (; panel != panels_.end() && panel->stretch == i; rest -= (panel++)->value) {
      if (rest >= panel->value) continue;
      const auto excess = [&](double t) { return measured({i, panel->from, t}).value - rest; };
      return stretch.point_at(find_root(excess, panel->from, panel->to));
    }
    if (rest < stretch.slivers[1].value) return in_sliver(1, stretch.slivers[1].value - rest);
    rest -= stretch.slivers[1].value;
  }
  return stretches_.empty() ? NAN : stretches_.back().ends[1];
}

}  // namespace bayeskit
