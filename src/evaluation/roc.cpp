#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "evaluation/metrics.hpp"
#include "numeric/softmax.hpp"
#include "support/radix_sort.hpp"

namespace bayeskit::evaluation {
namespace {

// Turns one row's log probabilities into the log-odds of each class against the rest.
void to_log_odds(std::span<double> logs, std::span<const double> probabilities) {
  double& top = *std::ranges::max_element(logs);
  if (std::isinf(top)) return;
  // 1 − p cancels only for the top class, so its rivals are summed instead, about the greatest of them.
  const double log_top = std::exchange(top, -HUGE_VAL);
  const double second = std::ranges::max(logs);
  double rivals = 0;
  for (std::size_t c = 0; c < logs.size(); ++c) {
    if (std::isinf(logs[c])) continue;
    rivals += std::exp(logs[c] - second);
    logs[c] -= std::log1p(-probabilities[c]);
  }
  top = log_top - second - std::log(rivals);
}

std::vector<double> log_odds_of(const HeldOutRows& held_out) {
  std::vector<double> logs = held_out.probabilities;
  for (double& each : logs) each = std::log(each);
  for (std::size_t i = 0; i < held_out.underflows.size(); i += 2)
    logs[static_cast<std::size_t>(held_out.underflows[i])] = held_out.underflows[i + 1];
  const std::size_t classes = held_out.classes.size();
  for (std::size_t at = 0; at < logs.size(); at += classes)
    to_log_odds({&logs[at], classes}, {&held_out.probabilities[at], classes});
  return logs;
}

struct Ranked {
  double log_odds;
  std::size_t row;
};

bool tie(const Ranked& higher, const Ranked& lower) {
  const double gap = higher.log_odds - lower.log_odds;
  return higher.log_odds == lower.log_odds || (std::isfinite(gap) && gap <= tie_tolerance(higher.log_odds));
}

RocCurve roc_curve(const HeldOutRows& held_out, std::span<const double> log_odds, std::size_t position) {
  const std::size_t classes = held_out.classes.size();
  const auto side_of = [&](std::size_t row) { return held_out.truth[row] == static_cast<double>(position) ? 1U : 0U; };
  std::vector<Ranked> ranked;
  for (std::size_t row = 0; row < held_out.truth.size(); ++row) {
    if (held_out.truth[row] >= 0 && held_out.weights[row] > 0)
      ranked.push_back({log_odds[row * classes + position], row});
  }
  radix_sort(ranked, [](const Ranked& each) { return -each.log_odds; });

  RocCurve curve{held_out.classes[position]};
  const std::array rates{&curve.false_positive_rate, &curve.true_positive_rate};
  std::array<double, 2> passed{};
  double area = 0;
  unsigned last_move = 0;
  for (std::size_t i = 0; i < ranked.size();) {
    // Rows that tie make one step.
    const std::array before = passed;
    double threshold = curve.thresholds.back();
    unsigned move = 0;
    do {
      const std::size_t row = ranked[i].row;
      passed[side_of(row)] += held_out.weights[row];
      move |= 1U << side_of(row);
      threshold = std::min(threshold, held_out.probabilities[row * classes + position]);
      ++i;
    } while (i < ranked.size() && tie(ranked[i - 1], ranked[i]));
    area += (passed[0] - before[0]) * (passed[1] + before[1]) / 2;
    // A run straight up or straight across needs only its end.
    if (move == 3 || move != last_move) {
      for (std::vector<double>* list : {rates[0], rates[1], &curve.log_odds, &curve.thresholds}) list->emplace_back();
    }
    for (std::size_t side = 0; side < 2; ++side) rates[side]->back() = passed[side];
    curve.log_odds.back() = ranked[i - 1].log_odds;
    curve.thresholds.back() = threshold;
    last_move = move;
  }
  for (std::size_t side = 0; side < 2; ++side) {
    for (double& rate : *rates[side]) rate = passed[side] > 0 ? rate / passed[side] : 0;
  }
  if (passed[0] * passed[1] > 0) curve.auc = area / passed[0] / passed[1];
  return curve;
}

}  // namespace

std::vector<RocCurve> roc_curves(const HeldOutRows& held_out) {
  const std::vector<double> log_odds = log_odds_of(held_out);
  std::vector<RocCurve> curves;
  curves.reserve(held_out.classes.size());
  for (std::size_t c = 0; c < held_out.classes.size(); ++c) curves.push_back(roc_curve(held_out, log_odds, c));
  return curves;
}

}  // namespace bayeskit::evaluation
