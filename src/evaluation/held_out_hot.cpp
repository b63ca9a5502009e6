#include "evaluation/held_out.hpp"

#include <cmath>

#include "evaluation/folds.hpp"
#include "numeric/log_sum.hpp"
#include "numeric/softmax.hpp"

namespace bayeskit::evaluation {

Recorder::Recorder(const Folds& folds) : folds_(folds) {
  const std::size_t rows = folds.truth.size();
  for (const std::uint32_t id : folds.classes) result.classes.push_back(folds.schema.label(id));
  result.answers = result.classes;
  result.folds = folds.leaves_one_out ? folds.labelled : folds.rows.size();
  result.probabilities.resize(rows * folds.classes.size());
  result.best.resize(rows, Outcomes::impossible);
  result.weights.resize(rows);
  result.truth.resize(rows);
  for (std::size_t row = 0; row < rows; ++row)
    result.truth[row] = folds.truth[row] == Folds::none ? -1.0 : folds.position_of[folds.truth[row]];
}

void Recorder::adopt(const Predictor& predictor) {
  class_places_.clear();
  for (const std::uint32_t id : predictor.basis().classes) class_places_.push_back(folds_.position_of[id]);
  answer_places_ = class_places_;
  if (!predictor.loss().decisions.empty()) answer_places_.clear();
  for (const auto& decision : predictor.loss().decisions) {
    const auto found = std::ranges::find(result.answers, decision.spelled(), &Label::spelled);
    answer_places_.push_back(static_cast<std::uint32_t>(found - result.answers.begin()));
    if (found == result.answers.end()) result.answers.push_back(label_of(decision));
  }
}

// For the row whose probabilities begin at `start`.
[[gnu::noinline]] void Recorder::note_underflows(const double* scores, std::size_t start) {
  const std::int32_t top = first_top(scores, class_places_.size());
  if (top < 0) return;
  const double* probabilities = &result.probabilities[start];
  const double log_evidence = scores[top] - std::log(probabilities[class_places_[static_cast<std::size_t>(top)]]);
  for (std::size_t c = 0; c < class_places_.size(); ++c) {
    if (probabilities[class_places_[c]] > 0 || std::isinf(scores[c])) continue;
    result.underflows.push_back(static_cast<double>(start + class_places_[c]));
    result.underflows.push_back(scores[c] - log_evidence);
  }
}

void Recorder::record(const Predictor& predictor, const Chunk& chunk, const std::vector<double>& scores,
                      std::span<const std::uint8_t> skipped) {
  adopt(predictor);
  Outcomes outcomes;
  outcomes.probabilities = scores;
  predictor.conclude(chunk.batch, outcomes);
  const std::size_t classes = result.classes.size();
  const auto is_skipped = [&](std::size_t row) { return !skipped.empty() && skipped[row] != 0; };
  for (std::size_t row = 0; row < chunk.rows.size(); ++row) {
    if (is_skipped(row)) continue;
    const std::size_t start = chunk.rows[row] * classes;
    const double* from = &outcomes.probabilities[row * class_places_.size()];
    bool has_zero = false;
    for (const std::uint32_t place : class_places_) has_zero |= (result.probabilities[start + place] = *from++) == 0;
    if (has_zero) note_underflows(&scores[row * predictor.basis().stride], start);
    const std::int32_t best = outcomes.best[row];
    result.best[chunk.rows[row]] =
        best < 0 ? best : static_cast<std::int32_t>(answer_places_[static_cast<std::size_t>(best)]);
    result.weights[chunk.rows[row]] = chunk.weights[row];
  }
  LogSum likelihood;
  for (std::size_t id = 0; id < chunk.membership.by_class.size(); ++id) {
    for (const auto [row, weight] : chunk.membership.by_class[id]) {
      if (!is_skipped(row))
        likelihood.add(clipped(result.probabilities[chunk.rows[row] * classes + folds_.position_of[id]]), weight);
    }
  }
  result.log_loss -= likelihood.total();
}

}  // namespace bayeskit::evaluation
