#include "evaluation/left_out.hpp"

#include "classifier/score/categorical_scorer.hpp"
#include "classifier/score/numeric_scorer.hpp"
#include "classifier/score/word_scorer.hpp"
#include "numeric/simd.hpp"

namespace bayeskit {

LeftOutScorer::LeftOutScorer(const Predictor& predictor) : predictor_(predictor) {
  for (const auto& scorer : predictor.scorers()) {
    const Group group = scorer->column(0).group;
    if (group == Group::words) {
      parts_.push_back(left_out_part(predictor.basis(), static_cast<const WordScorer&>(*scorer)));
    } else if (group == Group::categorical) {
      parts_.push_back(left_out_part(predictor.basis(), static_cast<const CategoricalScorer&>(*scorer)));
    } else {
      parts_.push_back(left_out_part(predictor.basis(), static_cast<const NumericScorer&>(*scorer)));
    }
  }
}

LeftOutScorer::~LeftOutScorer() = default;

void LeftOutScorer::score(const Chunk& chunk, std::vector<double>& scores, std::vector<std::uint8_t>& needs_refit) {
  const Basis& basis = predictor_.basis();
  std::vector<double> log_priors(basis.stride);
  for (std::size_t c = 0; c < predictor_.classes(); ++c) log_priors[c] = predictor_.priors()[c].log;
  scores.resize(chunk.rows.size() * basis.stride);
  simd::repeat(log_priors, scores);
  needs_refit.assign(chunk.rows.size(), 0);

  std::vector<Row> rows;
  rows.reserve(chunk.rows.size());
  for (std::size_t position = 0; position < predictor_.classes(); ++position) {
    const std::uint32_t id = basis.classes[position];
    if (id >= chunk.membership.by_class.size()) continue;
    const double all = basis.statistics.class_weights[id];
    const double added = basis.settings.class_alpha.value();
    // The prior's denominator shrinks alike for every class, so it cancels.
    const auto prior_change = [&](double weight) {
      return predictor_.counts_prior() ? std::log((remaining(all, weight) + added) / (all + added)) : 0;
    };
    const double usual_change = prior_change(1);
    for (const auto& [row, weight] : chunk.membership.by_class[id]) {
      // A soft label is in several classes at once.
      needs_refit[row] |= static_cast<std::uint8_t>(weight != chunk.weights[row] || all - weight <= 1e-6 * all);
      if (needs_refit[row] != 0) continue;
      rows.push_back({row, position, id, weight, &scores[row * basis.stride]});
      rows.back().scores[position] += weight == 1 ? usual_change : prior_change(weight);
    }
  }
  for (const auto& part : parts_) {
    part->begin(chunk.batch, rows, scores.data());
    for (const Row& row : rows) {
      if (!part->score(chunk.batch, row)) needs_refit[row.row] = 1;
    }
  }
}

}  // namespace bayeskit
