#include "evaluation/metrics.hpp"

#include <numeric>

namespace bayeskit {
namespace {

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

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

}  // namespace bayeskit
