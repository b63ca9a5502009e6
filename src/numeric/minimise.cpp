#include "numeric/minimise.hpp"

#include <cmath>
#include <numeric>

namespace bayeskit {
namespace {

using Vector = std::vector<double>;

double dot(const Vector& left, const Vector& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

Vector plus(Vector left, double times, const Vector& right) {
  for (std::size_t i = 0; i < left.size(); ++i) left[i] += times * right[i];
  return left;
}

struct Step {
  Vector moved;
  Vector gradient_change;
};

// The two-loop recursion: the gradient times the inverse curvature that the last steps have shown.
Vector newton_step(Vector gradient, const std::vector<Step>& history) {
  Vector shares(history.size());
  for (std::size_t i = history.size(); i-- > 0;) {
    const auto& [moved, change] = history[i];
    shares[i] = dot(moved, gradient) / dot(moved, change);
    gradient = plus(gradient, -shares[i], change);
  }
  if (history.empty()) return gradient;
  const auto& [last_moved, last_change] = history.back();
  gradient = plus(Vector(gradient.size()), dot(last_moved, last_change) / dot(last_change, last_change), gradient);
  for (std::size_t i = 0; i < history.size(); ++i) {
    const auto& [moved, change] = history[i];
    gradient = plus(gradient, shares[i] - dot(change, gradient) / dot(moved, change), moved);
  }
  return gradient;
}

}  // namespace

Vector minimise(const Objective& objective, Vector point) {
  constexpr int most_steps = 100;
  constexpr std::size_t remembered = 8;
  std::vector<Step> history;
  Vector gradient(point.size());
  double value = objective(point, gradient);
  for (int step = 0; step < most_steps; ++step) {
    const Vector uphill = newton_step(gradient, history);
    double length = 1;
    for (const double part : uphill) length = std::min(length, 1 / std::abs(part));
    Vector next;
    Vector next_gradient(point.size());
    double next_value = INFINITY;
    for (int tries = 0; tries < 20 && !(next_value < value); ++tries, length /= 3) {
      next = plus(point, -length, uphill);
      next_value = objective(next, next_gradient);
    }
    if (!(next_value < value)) break;
    Step taken{plus(next, -1, point), plus(next_gradient, -1, gradient)};
    if (dot(taken.moved, taken.gradient_change) > 0) history.push_back(std::move(taken));
    if (history.size() > remembered) history.erase(history.begin());
    const bool has_settled = value - next_value < 1e-6 * (1 + std::abs(value));
    point = next;
    gradient = next_gradient;
    value = next_value;
    if (has_settled) break;
  }
  return point;
}

}  // namespace bayeskit
