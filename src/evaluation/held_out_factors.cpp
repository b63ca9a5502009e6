#include "evaluation/held_out_factors.hpp"

#include <algorithm>
#include <utility>

#include "evaluation/hold_out.hpp"
#include "numeric/random.hpp"
#include "numeric/simd.hpp"

namespace bayeskit::evaluation {
namespace {

class Collector {
 public:
  Collector(const Folds& folds, std::span<const Bundle> bundles, double share) : folds_(folds), bundles_(bundles) {
    result.examples.classes = folds.classes.size();
    result.bundles.resize(bundles.size());
    std::size_t rows = 0;
    for (const StoredRows& fold : folds.rows) rows += fold.size();
    for (Logs& logs : result.bundles)
      logs.reserve(static_cast<std::size_t>(share * static_cast<double>(rows)) * folds.classes.size());
  }

  void add(const Predictor& predictor, const Chunk& chunk) {
    const std::size_t stride = predictor.basis().stride;
    add_examples(chunk);
    places_.clear();
    for (const std::uint32_t id : predictor.basis().classes) places_.push_back(folds_.position_of[id]);
    scores_.resize(chunk.rows.size() * stride);
    simd::repeat(predictor.log_priors(), scores_);
    append(result.prior, stride, ruled_out);
    for (std::size_t b = 0; b < bundles_.size(); ++b) {
      simd::fill(scores_, 0);
      for (const Scorer* scorer : predictor.scorers()) add_scores(*scorer, bundles_[b], chunk.batch);
      append(result.bundles[b], stride, 0);
    }
  }

  HeldOutFactors result;
  std::vector<double> weights;

 private:
  // A soft label stands for one of its classes, drawn by their shares.
  void add_examples(const Chunk& chunk) {
    const std::size_t first = weights.size();
    weights.resize(first + chunk.rows.size());
    result.examples.class_of.resize(weights.size());
    for (std::size_t id = 0; id < chunk.membership.by_class.size(); ++id) {
      for (const auto& [row, weight] : chunk.membership.by_class[id]) {
        weights[first + row] += weight;
        if (random_.uniform() * weights[first + row] <= weight)
          result.examples.class_of[first + row] = folds_.position_of[id];
      }
    }
  }

  // Neighbouring factors are scored in one call.
  void add_scores(const Scorer& scorer, const Bundle& bundle, const Batch& batch) {
    const auto is_its = [&](std::size_t factor) { return factor - scorer.offset < scorer.width; };
    for (std::size_t i = 0; i < bundle.size(); ++i) {
      if (!is_its(bundle[i])) continue;
      const std::size_t first = bundle[i];
      while (i + 1 < bundle.size() && bundle[i + 1] == bundle[i] + 1 && is_its(bundle[i + 1])) ++i;
      scorer.score(batch, first - scorer.offset, bundle[i] + 1 - scorer.offset, scores_.data());
    }
  }

  void append(Logs& logs, std::size_t stride, float for_absent_class) const {
    const std::size_t known = logs.size();
    logs.resize(result.examples.rows() * result.examples.classes, for_absent_class);
    write_logs(scores_, stride, places_, std::span(logs).subspan(known));
  }

  const Folds& folds_;
  std::span<const Bundle> bundles_;
  Random random_{0};
  std::vector<std::uint32_t> places_;  // of the predictor's classes
  std::vector<double> scores_;
};

StoredRows sample_of(const StoredRows& fold, double share, Random& random) {
  StoredRows sample;
  for (const Chunk& chunk : fold.chunks()) {
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t row = 0; row < chunk.rows.size(); ++row) {
      if (random.uniform() < share) chosen.push_back(row);
    }
    sample.append(chunk, chosen);
  }
  return sample;
}

}  // namespace

HeldOutFactors held_out_factors(const Specification& specification, const Folds& folds, std::span<const Bundle> bundles,
                                double share) {
  Collector collector(folds, bundles, std::min(share, 1.0));
  Random random(0);
  hold_out(folds.schema, plain_statistics(folds.schema), folds.rows,
           [&](const Statistics& others, const StoredRows& fold) {
             const Predictor predictor(folds.schema, others, specification.settings, specification.weights);
             const StoredRows sample = share < 1 ? sample_of(fold, share, random) : StoredRows();
             collector.result.starts.push_back(collector.weights.size());
             for (const Chunk& chunk : (share < 1 ? sample : fold).chunks()) collector.add(predictor, chunk);
           });
  HeldOutFactors result = std::move(collector.result);
  result.starts.push_back(collector.weights.size());
  result.mean_weight = 0;
  for (const double weight : collector.weights) result.mean_weight += weight;
  result.mean_weight /= static_cast<double>(collector.weights.size());
  for (const double weight : collector.weights)
    result.examples.weights.push_back(static_cast<float>(weight / result.mean_weight));
  return result;
}

Logs HeldOutFactors::scores() const {
  Logs sum = prior;
  for (const Logs& logs : bundles) add_multiple(sum, 1, logs);
  return sum;
}

Examples HeldOutFactors::outside(std::size_t fold) const {
  Examples some = examples;
  if (fold + 1 < starts.size())
    std::fill(some.weights.data() + starts[fold], some.weights.data() + starts[fold + 1], 0);
  return some;
}

Examples HeldOutFactors::inside(std::size_t fold) const {
  Examples some = outside(fold);
  for (std::size_t row = 0; row < some.rows(); ++row) some.weights[row] = examples.weights[row] - some.weights[row];
  return some;
}

}  // namespace bayeskit::evaluation
