// The loops over every held-out row.
#include "evaluation/metrics.hpp"
#include "numeric/log_sum.hpp"
#include "numeric/simd.hpp"
#include "numeric/softmax.hpp"

namespace bayeskit {
namespace {

// For the row whose probabilities begin at `start`.
[[gnu::noinline]] void note_underflows(const double* scores, std::span<const std::uint32_t> places, std::size_t start,
                                       HeldOut& held_out) {
  const std::int32_t top = first_top(scores, places.size());
  if (top < 0) return;
  const double log_evidence =
      scores[top] - std::log(held_out.probabilities[start + places[static_cast<std::size_t>(top)]]);
  for (std::size_t c = 0; c < places.size(); ++c) {
    if (held_out.probabilities[start + places[c]] > 0 || std::isinf(scores[c])) continue;
    held_out.underflows.push_back(static_cast<double>(start + places[c]));
    held_out.underflows.push_back(scores[c] - log_evidence);
  }
}

}  // namespace

void file_outcomes(const Chunk& chunk, std::span<const double> scores, const Outcomes& outcomes, Places places,
                   std::span<const std::uint8_t> skipped, HeldOut& held_out) {
  const std::size_t classes = held_out.classes.size();
  for (std::size_t row = 0; row < chunk.rows.size(); ++row) {
    double* to = &held_out.probabilities[chunk.rows[row] * classes];
    const double* from = &outcomes.probabilities[row * places.of_class.size()];
    if (!skipped.empty() && skipped[row] != 0) continue;
    bool has_zero = false;
    for (const std::uint32_t place : places.of_class) has_zero |= (to[place] = *from++) == 0;
    if (has_zero)
      note_underflows(&scores[row * simd::padded(places.of_class.size())], places.of_class, chunk.rows[row] * classes,
                      held_out);
    const std::int32_t best = outcomes.best[row];
    held_out.best[chunk.rows[row]] =
        best < 0 ? best : static_cast<std::int32_t>(places.of_answer[static_cast<std::size_t>(best)]);
    held_out.weights[chunk.rows[row]] = chunk.weights[row];
  }
  LogSum likelihood;
  for (std::size_t id = 0; id < chunk.membership.by_class.size(); ++id) {
    for (const auto [row, weight] : chunk.membership.by_class[id]) {
      if (!skipped.empty() && skipped[row] != 0) continue;
      likelihood.add(clipped(held_out.probabilities[chunk.rows[row] * classes + places.of_id[id]]), weight);
    }
  }
  held_out.log_loss -= likelihood.total();
}

Tally tally(const HeldOut& held_out) {
  const std::size_t classes = held_out.classes.size();
  Tally result{std::vector(classes, std::vector<double>(classes + 1)), {}};
  for (std::size_t row = 0; row < held_out.truth.size(); ++row) {
    if (held_out.truth[row] < 0) continue;
    const auto truth = static_cast<std::size_t>(held_out.truth[row]);
    const double weight = held_out.weights[row];
    result.confusion[truth][std::min(static_cast<std::size_t>(held_out.best[row]), classes)] += weight;
    const double* probabilities = &held_out.probabilities[row * classes];
    const auto top = static_cast<std::size_t>(first_top(probabilities, classes));
    if (probabilities[top] == 0) continue;
    Tally::Bin& bin = result.bins[std::min<std::size_t>(static_cast<std::size_t>(probabilities[top] * Tally::bin_count),
                                                        Tally::bin_count - 1)];
    bin.count += weight;
    bin.confidence += weight * probabilities[top];
    bin.correct += top == truth ? weight : 0;
  }
  return result;
}

}  // namespace bayeskit
