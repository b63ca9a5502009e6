#include "evaluation/metrics.hpp"

#include <numeric>

#include "classifier/statistics/value_counts.hpp"

namespace bayeskit {
namespace {

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

Value roc_curve(const HeldOut& held_out, std::size_t position) {
  // Each side's weight by probability, so that rows which tie make one step.
  std::array<ValueCounts, 2> sides;
  std::array<double, 2> totals{};
  for (std::size_t row = 0; row < held_out.truth.size(); ++row) {
    if (held_out.truth[row] < 0) continue;
    const std::size_t side = held_out.truth[row] == static_cast<double>(position) ? 1 : 0;
    sides[side].add(held_out.probabilities[row * held_out.classes.size() + position], held_out.weights[row]);
    totals[side] += held_out.weights[row];
  }
  std::array rest{sides[0].sorted(), sides[1].sorted()};
  std::array<std::vector<double>, 2> rates{{{0}, {0}}};
  std::vector<double> thresholds{INFINITY};
  std::array<double, 2> passed{};
  double area = 0;
  for (unsigned last_move = 0; !rest[0].empty() || !rest[1].empty();) {
    const double threshold =
        std::max(rest[0].empty() ? 0 : rest[0].back().value, rest[1].empty() ? 0 : rest[1].back().value);
    const std::array before = passed;
    unsigned move = 0;
    for (std::size_t side = 0; side < 2; ++side) {
      if (rest[side].empty() || rest[side].back().value != threshold) continue;
      passed[side] += rest[side].back().count;
      rest[side] = rest[side].first(rest[side].size() - 1);
      move |= 1U << side;
    }
    area += (passed[0] - before[0]) * (passed[1] + before[1]) / 2;
    // A run straight up or straight across needs only its end.
    if (move == 3 || move != last_move) {
      for (std::vector<double>* list : {&rates[0], &rates[1], &thresholds}) list->emplace_back();
    }
    for (std::size_t side = 0; side < 2; ++side) rates[side].back() = share(passed[side], totals[side]);
    thresholds.back() = threshold;
    last_move = move;
  }
  return Value::object({{"label", held_out.classes[position]},
                        {"auc", totals[0] * totals[1] > 0 ? Value(area / totals[0] / totals[1]) : Value()},
                        {"falsePositiveRate", rates[0]},
                        {"truePositiveRate", rates[1]},
                        {"thresholds", thresholds}});
}

}  // namespace

Value metrics(const HeldOut& held_out) {
  auto [confusion, bins] = tally(held_out);
  const std::size_t classes = held_out.classes.size();
  double total = 0;
  double correct = 0;
  double unanswered = 0;
  std::array<double, 3> sums{};
  Value per_class = Value::list();
  for (std::size_t c = 0; c < classes; ++c) {
    const double support = std::accumulate(confusion[c].begin(), confusion[c].end(), 0.0);
    const double right = confusion[c][c];
    double predicted = 0;
    for (const std::vector<double>& row : confusion) predicted += row[c];
    const std::array figures{share(right, predicted), share(right, support), share(2 * right, predicted + support)};
    per_class.push(Value::object({{"label", held_out.classes[c]},
                                  {"support", support},
                                  {"precision", figures[0]},
                                  {"recall", figures[1]},
                                  {"f1", figures[2]}}));
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += figures[i] / static_cast<double>(classes);
    total += support;
    correct += right;
    unanswered += confusion[c].back();
    confusion[c].pop_back();
  }
  Value reliability = Value::list();
  for (const auto& [count, confidence, right] : bins) {
    if (count > 0)
      reliability.push(
          Value::object({{"confidence", confidence / count}, {"accuracy", right / count}, {"count", count}}));
  }
  return Value::object({{"classes", held_out.classes},
                        {"folds", held_out.folds},
                        {"total", total},
                        {"correct", correct},
                        {"unanswered", unanswered},
                        {"accuracy", share(correct, total)},
                        {"logLoss", share(held_out.log_loss, total)},
                        {"confusion", confusion},
                        {"perClass", per_class},
                        {"macro", Value::object({{"precision", sums[0]}, {"recall", sums[1]}, {"f1", sums[2]}})},
                        {"reliability", reliability}});
}

Value roc_curves(const HeldOut& held_out) {
  Value curves = Value::list();
  for (std::size_t c = 0; c < held_out.classes.size(); ++c) curves.push(roc_curve(held_out, c));
  return curves;
}

}  // namespace bayeskit
