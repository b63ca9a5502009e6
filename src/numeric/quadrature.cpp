#include "numeric/quadrature.hpp"

#include "numeric/math_policy.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <cmath>

namespace bayeskit {
namespace {

constexpr int reach = 6;  // of t. e^sinh(6) is 1e87, so a cube of it is still finite
constexpr int most_splits = 150;

struct Place {
  double x;
  double stretch;  // dx/dt
};

// The double-exponential substitution.
Place place_of(double lower, double upper, double t) {
  const double u = std::sinh(t);
  if (std::isinf(upper)) return {lower + std::exp(u), std::exp(u) * std::cosh(t)};
  if (std::isinf(lower)) return {upper - std::exp(-u), std::exp(-u) * std::cosh(t)};
  const double share = 1 / (1 + std::exp(std::abs(u)));
  const double offset = (upper - lower) * share;
  return {u < 0 ? lower + offset : upper - offset, offset * (1 - share) * std::cosh(t)};
}

}  // namespace

Integral::Integral(RealFunction function, std::span<const double> cuts) : function_(std::move(function)) {
  double cut_off = 0;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (!(cuts[i - 1] < cuts[i])) continue;
    for (int t = -reach; t < reach; t += 2) panels_.push_back(measured({cuts[i - 1], cuts[i], t + 0.0, t + 2.0}));
    cut_off += std::abs(integrand(panels_.back(), -reach)) + std::abs(integrand(panels_.back(), reach));
  }
  for (int splits = 0;; ++splits) {
    value = magnitude = error = 0;
    for (const Panel& panel : panels_) {
      value += panel.value;
      magnitude += std::abs(panel.value);
      error += panel.error;
    }
    // The estimate is of the cruder rule's error, and the finer rule's is far smaller.
    if (error <= 1e-10 * magnitude || splits == most_splits) break;
    const auto worst = std::ranges::max_element(panels_, {}, &Panel::error);
    Panel second = *worst;
    second.from = worst->to = (worst->from + worst->to) / 2;
    *worst = measured(*worst);
    panels_.insert(worst + 1, measured(second));
  }
  error += cut_off;
}

double Integral::integrand(const Panel& panel, double t) const {
  const auto [x, stretch] = place_of(panel.lower, panel.upper, t);
  if (x == panel.lower || x == panel.upper) return 0;
  const double height = function_(x) * stretch;
  return std::isfinite(height) ? height : 0;
}

Integral::Panel Integral::measured(Panel panel) const {
  const double half = (panel.to - panel.from) / 2;
  panel.value = boost::math::quadrature::gauss_kronrod<double, 15>::integrate(
      [&](double z) { return half * integrand(panel, panel.from + half * (z + 1)); }, -1.0, 1.0, 0, 0.0, &panel.error);
  return panel;
}

double Integral::quantile(double share) const {
  double rest = share * value;
  std::size_t i = 0;
  for (; i + 1 < panels_.size() && rest > panels_[i].value; ++i) rest -= panels_[i].value;
  const Panel& panel = panels_[i];
  const auto excess = [&](double t) { return measured({panel.lower, panel.upper, panel.from, t}).value - rest; };
  return place_of(panel.lower, panel.upper, rest < panel.value ? find_root(excess, panel.from, panel.to) : panel.to).x;
}

}  // namespace bayeskit
