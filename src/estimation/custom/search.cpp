#include "estimation/custom/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/special.hpp"
#include "support/sort.hpp"

namespace bayeskit::estimation {

bool is_near(double left, double right, double tolerance) {
  return left == right || std::abs(left - right) <= tolerance * std::min(std::abs(left), std::abs(right));
}

std::vector<double> survey(const Interval& range, std::span<const double> extra, int per_decade) {
  constexpr int decades = 12;  // searched beyond the scale of the data, each way
  const auto [lower, upper] = range;
  std::vector<double> points(extra.begin(), extra.end());
  if (std::isfinite(upper - lower)) {
    for (int i = 0; i <= 25 * per_decade; ++i) points.push_back(std::lerp(lower, upper, i / (25.0 * per_decade)));
    for (int i = 2; i <= decades; ++i) {
      const double offset = (upper - lower) * std::pow(10, -i);
      points.insert(points.end(), {lower + offset, upper - offset});
    }
  } else {
    // A parameter may go as the square of the data, or as its reciprocal.
    double scale = 0;
    for (const double each : extra) scale = std::max(scale, std::isfinite(each) ? std::abs(each) : 0);
    const int far = decades + (scale > 0 ? std::min(static_cast<int>(2 * std::abs(std::log10(scale))), 200) : 0);
    const double anchor = std::isfinite(lower) ? lower : std::isfinite(upper) ? upper : 0;
    points.push_back(anchor);
    for (int i = -far * per_decade; i <= far * per_decade;
         i += i < -4 * per_decade || i >= 4 * per_decade ? per_decade : 1) {
      const double offset = std::pow(10, static_cast<double>(i) / per_decade);
      points.insert(points.end(), {anchor - offset, anchor + offset});
    }
  }
  std::erase_if(points, [&](double point) { return std::isnan(point) || point < lower || point > upper; });
  return distinct(std::move(points));
}

std::optional<double> root_near(const RealFunction& function, double start, const Interval& range) {
  struct Side {
    double end, at, value, step;
  };
  const double first = function(start);
  if (first == 0) return start;
  const double step = std::max(std::abs(start), 1e-3) / 4;
  std::array sides{Side{range.lower, start, first, -step}, Side{range.upper, start, first, step}};
  for (int round = 0; round < 30; ++round) {
    for (auto& [end, at, value, stride] : sides) {
      // An end is neared by halves before it is tried, since a formula may fail there.
      const double next = std::isinf(end) ? at + stride : round < 29 ? (at + end) / 2 : end;
      stride *= 3;
      if (next == at) continue;
      const double found = function(next);
      if (found * value <= 0) return find_root(function, std::min(at, next), std::max(at, next));
      // The first point with a value is a better start, since the root may lie behind it.
      if (std::isnan(first) && !std::isnan(found)) return root_near(function, next, range);
      if (std::isnan(found) && !std::isnan(value)) {
        end = next;  // the moment diverges somewhere before this
      } else {
        at = next;
        value = found;
      }
    }
  }
  return {};
}

double ordinary_point(const Interval& range, double share) {
  if (std::isfinite(range.upper - range.lower)) return std::lerp(range.lower, range.upper, share);
  if (std::isfinite(range.lower)) return range.lower + 4 * share;
  return std::isfinite(range.upper) ? range.upper - 4 * share : 6 * share - 2;
}

double without_residue(double number, const Interval& range) {
  return std::abs(number) < 1e-15 && range.lower < 0 && range.upper > 0 ? 0 : number;
}

// The convergents of its continued fraction are the best approximations that there are.
Quantity nearest_fraction(double number, double tolerance) {
  std::array<double, 2> above{1, 0};
  std::array<double, 2> below{0, 1};
  for (double rest = number; below[0] < 1e15; rest = 1 / (rest - std::floor(rest))) {
    above = {std::floor(rest) * above[0] + above[1], above[0]};
    below = {std::floor(rest) * below[0] + below[1], below[0]};
    if (!(std::abs(above[0]) + below[0] < 0x1p53)) break;
    if (is_near(above[0] / below[0], number, tolerance))
      return Quantity::decimal(above[0]) / Quantity::decimal(below[0]);
  }
  return Quantity::approximate(number);
}

Quantity verified_fraction(double number, const std::function<bool(const Quantity&)>& holds) {
  for (const Quantity& candidate :
       {nearest_fraction(number, 1e-11), nearest_fraction(number, 2e-15), Quantity::decimal(number)}) {
    if (candidate.is_exact() && holds(candidate)) return candidate;
  }
  return Quantity::approximate(number);
}

}  // namespace bayeskit::estimation
