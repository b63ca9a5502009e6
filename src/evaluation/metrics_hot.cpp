#include "evaluation/metrics.hpp"

#include <algorithm>
#include <numeric>

#include "numeric/softmax.hpp"

namespace bayeskit::evaluation {
namespace {

constexpr std::size_t reliability_bins = 10;

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

// Fills in `confusion`, with one more column for the rows that got no class, and the sums behind `reliability`.
void count_rows(const HeldOut& held_out, Metrics& result) {
  const std::size_t classes = held_out.classes.size();
  result.confusion.assign(classes, std::vector<double>(classes + 1));
  result.reliability.resize(reliability_bins);
  for (std::size_t row = 0; row < held_out.truth.size(); ++row) {
    if (held_out.truth[row] < 0) continue;
    const auto truth = static_cast<std::size_t>(held_out.truth[row]);
    const double weight = held_out.weights[row];
    result.confusion[truth][std::min(static_cast<std::size_t>(held_out.best[row]), classes)] += weight;
    const double* probabilities = &held_out.probabilities[row * classes];
    const auto top = static_cast<std::size_t>(first_top(probabilities, classes));
    if (probabilities[top] == 0) continue;
    const auto tenth = static_cast<std::size_t>(probabilities[top] * reliability_bins);
    ReliabilityBin& bin = result.reliability[std::min(tenth, reliability_bins - 1)];
    bin.count += weight;
    bin.confidence += weight * probabilities[top];
    bin.accuracy += top == truth ? weight : 0;
  }
}

}  // namespace

Metrics metrics(const HeldOut& held_out) {
  Metrics result{held_out.classes, held_out.folds};
  count_rows(held_out, result);
  const auto classes = static_cast<double>(held_out.classes.size());
  for (std::size_t c = 0; c < held_out.classes.size(); ++c) {
    std::vector<double>& own = result.confusion[c];
    const double support = std::accumulate(own.begin(), own.end(), 0.0);
    double predicted = 0;
    for (const std::vector<double>& row : result.confusion) predicted += row[c];
    const Rates rates{share(own[c], predicted), share(own[c], support), share(2 * own[c], predicted + support)};
    result.per_class.push_back({held_out.classes[c], support, rates});
    result.macro.precision += rates.precision / classes;
    result.macro.recall += rates.recall / classes;
    result.macro.f1 += rates.f1 / classes;
    result.total += support;
    result.correct += own[c];
    result.unanswered += own.back();
    own.pop_back();
  }
  result.accuracy = share(result.correct, result.total);
  result.log_loss = share(held_out.log_loss, result.total);
  std::erase_if(result.reliability, [](const ReliabilityBin& bin) { return bin.count == 0; });
  for (ReliabilityBin& bin : result.reliability)
    bin = {bin.confidence / bin.count, bin.accuracy / bin.count, bin.count};
  return result;
}

}  // namespace bayeskit::evaluation
