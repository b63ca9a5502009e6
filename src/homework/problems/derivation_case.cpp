#include "homework/problems/derivation_case.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/random.hpp"

namespace bayeskit::homework {
namespace {

using Point = DerivationCase::Point;
using Function = DerivationCase::Function;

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

DerivationCase::DerivationCase(Trial sample) : trial(std::move(sample)), letters(trial.estimation, Input(trial.data)) {
  for (std::size_t i = 0; i < trial.estimation.parameters().size(); ++i) {
    const auto solution = trial.solve({Method::mle, i});
    peak_.push_back(solution ? solution->value.value() : 0.5);
  }
  choose_probes();
}

Function DerivationCase::truth() const {
  return [this](const Point& point) { return trial.estimation.likelihood().log_at(point); };
}

Function DerivationCase::function_of(const Formula& formula, bool is_s_about_mu) const {
  return
      [this, &formula, is_s_about_mu](const Point& point) { return letters.evaluate(formula, point, is_s_about_mu); };
}

Function DerivationCase::derivative_of(const Function& function, std::size_t parameter) const {
  return [this, function, parameter](const Point& point) {
    return slope(function, point, parameter, 1e-4 * scales_[parameter]);
  };
}

bool DerivationCase::has_root(const Function& function, std::size_t parameter, double value) const {
  Point point = peak_;
  point[parameter] = value;
  const double at_point = std::abs(function(point));
  point[parameter] += 1e-2 * scales_[parameter];
  return at_point < 1e-4 * std::abs(function(point));
}

bool DerivationCase::overflows(const Formula& formula) const {
  return std::ranges::any_of(probes_, [&](const Point& probe) { return letters.overflows(formula, probe); });
}

bool DerivationCase::agree(const Function& own, const Function& right, bool up_to_constant) const {
  if (!has_probes()) return false;
  const double own_base = up_to_constant ? own(probes_[0]) : 0;
  const double right_base = up_to_constant ? right(probes_[0]) : 0;
  double size = 0;
  for (const Point& probe : probes_) size = std::max(size, std::abs(right(probe) - right_base));
  // Wide enough for the six digits to which an irrational coefficient is shown.
  return std::ranges::all_of(probes_, [&](const Point& probe) {
    return std::abs(own(probe) - own_base - (right(probe) - right_base)) <= 2e-5 * size;
  });
}

// How far from the peak the log-likelihood has fallen by about 1 for each observation. Much further out one term
// dwarfs the others, and a mistake in those would go unseen.
double DerivationCase::reach_of(std::size_t parameter) const {
  const double start = peak_[parameter] == 0 ? 1 : 2 * std::abs(peak_[parameter]);
  double reach = start;
  for (int attempt = 0; attempt < 80; ++attempt) {
    double highest = -HUGE_VAL;
    for (const double side : {-1, 1}) {
      Point point = peak_;
      point[parameter] += side * reach;
      highest = std::max(highest, trial.estimation.likelihood().log_at(point));
    }
    const double fall = (trial.estimation.likelihood().log_at(peak_) - highest) / trial.estimation.sample().n.value();
    if (fall > 0.1 && fall < 2) return reach;
    reach *= fall <= 0.1 ? 2 : 0.5;
  }
  return start;
}

// Seeded points around the peak at which the likelihood is smooth and not zero.
void DerivationCase::choose_probes() {
  std::vector<estimation::Interval> windows;
  for (std::size_t i = 0; i < peak_.size(); ++i) {
    const auto [lower, upper] = trial.estimation.likelihood().domain(i);
    const double reach = std::isfinite(upper - lower) ? upper - lower : reach_of(i);
    windows.push_back({std::max(lower, peak_[i] - reach), std::min(upper, peak_[i] + reach)});
    scales_.push_back(windows[i].upper - windows[i].lower);
  }
  Random random(1);
  for (int attempt = 0; attempt < 200 && probes_.size() < 8; ++attempt) {
    Point point;
    for (std::size_t i = 0; i < peak_.size(); ++i)
      point.push_back(windows[i].lower + scales_[i] * (0.1 + 0.8 * random.uniform()));
    if (trial.estimation.model().estimates_shares) {
      double total = 0;
      for (const double share : point) total += share;
      for (double& share : point) share /= total;
    }
    bool is_smooth = true;
    for (std::size_t i = 0; i < point.size(); ++i)
      is_smooth = is_smooth && std::isfinite(derivative_of(truth(), i)(point));
    if (is_smooth) probes_.push_back(point);
  }
}

}  // namespace bayeskit::homework
