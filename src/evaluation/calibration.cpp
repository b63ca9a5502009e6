#include "evaluation/calibration.hpp"

#include <numeric>

#include "classifier/model.hpp"
#include "evaluation/hold_out.hpp"
#include "evaluation/metrics.hpp"
#include "numeric/minimise.hpp"
#include "numeric/simd.hpp"
#include "numeric/softmax.hpp"

namespace bayeskit {
namespace {

// A weight a column is few parameters, so past this many factors an even spread of the rows is enough.
constexpr double most_factors = 1'000'000;
constexpr double least_rows = 500;

// Held-out rows, with each column's log factors apart.
class Examples {
 public:
  explicit Examples(const Folds& folds)
      : folds_(folds), columns_(folds.schema.factors().size()), stride_(simd::padded(folds.schema.class_count())) {
    const double rows = std::max(least_rows, most_factors / static_cast<double>((columns_ + 1) * stride_));
    share_ = std::min(1.0, rows / static_cast<double>(folds.truth.labelled));
  }

  void add(const Statistics& others, const StoredRows& fold) {
    StoredRows sample;
    for (const Chunk& chunk : fold.chunks()) {
      std::vector<std::uint32_t> chosen;
      for (std::uint32_t row = 0; row < chunk.rows.size(); ++row) {
        if (due_ += share_; due_ < 1) continue;
        due_ -= 1;
        chosen.push_back(row);
      }
      sample.append(chunk, chosen);
    }
    const Predictor predictor(folds_.schema, others, folds_.settings);
    for (const Chunk& chunk : sample.chunks()) add(predictor, chunk);
  }

  // The summed log loss under these weights, and its gradient. `clipped` is the same as validation reports it.
  double log_loss(std::span<const double> weights, std::vector<double>& gradient, double& clipped) const {
    std::ranges::fill(gradient, 0);
    std::vector<double> scores(stride_);
    std::vector<double> errors(stride_);
    double loss = 0;
    clipped = 0;
    for (std::size_t row = 0; row < shares_.size() / stride_; ++row) {
      const double* shares = &shares_[row * stride_];
      const double* factors = factors_.data() + row * columns_ * stride_;
      std::copy_n(&offsets_[row * stride_], stride_, scores.begin());
      simd::add_combination(scores, factors, weights);
      errors = scores;
      std::int32_t best = 0;
      double log_evidence = 0;
      softmax(errors.data(), 1, stride_, &best, &log_evidence);
      double weight = 0;
      for (std::size_t c = 0; c < stride_; ++c) {
        if (shares[c] == 0) continue;
        clipped += shares[c] * log_loss_of(errors[c]);
        if (scores[c] == -HUGE_VAL) continue;  // no weight can mend a zero factor
        loss += shares[c] * (log_evidence - scores[c]);
        weight += shares[c];
      }
      for (std::size_t c = 0; c < stride_; ++c) errors[c] = scores[c] == -HUGE_VAL ? 0 : weight * errors[c] - shares[c];
      simd::add_products(gradient, factors, errors);
    }
    return loss;
  }

  [[nodiscard]] double total_weight() const { return std::accumulate(shares_.begin(), shares_.end(), 0.0); }

 private:
  void add(const Predictor& predictor, const Chunk& chunk) {
    const Basis& basis = predictor.basis();
    const std::size_t first = shares_.size() / stride_;
    const std::size_t rows = chunk.rows.size();
    shares_.resize((first + rows) * stride_);
    offsets_.resize(shares_.size(), -HUGE_VAL);
    factors_.resize(shares_.size() * columns_);
    for (std::size_t id = 0; id < chunk.membership.by_class.size(); ++id) {
      for (const auto& [row, weight] : chunk.membership.by_class[id]) shares_[(first + row) * stride_ + id] = weight;
    }
    for (std::size_t row = first; row < first + rows; ++row) {
      for (std::size_t c = 0; c < predictor.classes(); ++c)
        offsets_[row * stride_ + basis.classes[c]] = predictor.log_priors()[c];
    }
    std::vector<double> logs;
    const auto add_factor = [&](const Scorer& scorer, std::size_t column) {
      logs.assign(rows * basis.stride, 0);
      scorer.score(chunk.batch, column, column + 1, logs.data());
      for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t c = 0; c < predictor.classes(); ++c) {
          const double log = logs[row * basis.stride + c];
          const std::size_t input = scorer.offset + column;
          (std::isinf(log) ? offsets_[(first + row) * stride_ + basis.classes[c]]
                           : factors_[((first + row) * columns_ + input) * stride_ + basis.classes[c]]) = log;
        }
      }
    };
    for (const Scorer* scorer : predictor.scorers()) {
      for (std::size_t j = 0; j < scorer->width; ++j) add_factor(*scorer, j);
    }
  }

  const Folds& folds_;
  std::size_t columns_;
  std::size_t stride_;
  double share_;
  double due_ = 0;
  // By row, then by column for the factors, then by class id.
  std::vector<double> shares_;
  std::vector<double> offsets_;  // the log prior, or −∞ for a class that the row rules out
  std::vector<double> factors_;
};

// The point holds a shared log weight, then each column's departure from it. Both have a Gaussian prior, which keeps
// weights near each other and near 1 unless the rows say otherwise.
std::vector<double> weights_at(const std::vector<double>& point) {
  std::vector<double> weights;
  for (std::size_t j = 1; j < point.size(); ++j) weights.push_back(std::exp(point[0] + point[j]));
  return weights;
}

Value fit_weights(const Examples& examples, const Schema& schema, std::vector<double>& weights) {
  constexpr double shared_precision = 1;
  constexpr double own_precision = 2;
  const std::size_t columns = schema.factors().size();
  std::vector<double> by_weight(columns);
  double clipped = 0;
  const Objective objective = [&](const std::vector<double>& point, std::vector<double>& gradient) {
    const std::vector<double> tried = weights_at(point);
    double value = examples.log_loss(tried, by_weight, clipped) + shared_precision * point[0] * point[0] / 2;
    gradient[0] = shared_precision * point[0];
    for (std::size_t j = 1; j <= columns; ++j) {
      value += own_precision * point[j] * point[j] / 2;
      gradient[j] = by_weight[j - 1] * tried[j - 1] + own_precision * point[j];
      gradient[0] += by_weight[j - 1] * tried[j - 1];
    }
    return value;
  };
  weights = weights_at(minimise(objective, std::vector<double>(columns + 1)));
  for (double& weight : weights) weight = std::clamp(weight, 1e-12, 1e3);
  const auto mean_loss = [&](const std::vector<double>& under) {
    static_cast<void>(examples.log_loss(under, by_weight, clipped));
    return clipped / examples.total_weight();
  };
  Value by_name = Value::object();
  for (std::size_t j = 0; j < columns; ++j) by_name.append(schema.factors()[j]->name, weights[j]);
  return Value::object(
      {{"weights", by_name},
       {"logLoss", Value::object({{"before", mean_loss(std::vector(columns, 1.0))}, {"after", mean_loss(weights)}})}});
}

}  // namespace

Value calibrate(Model& model, Table& table, const Input& options) {
  options.allow({"folds", "seed"});
  const Folds folds(model, table, options, false);
  Examples examples(folds);
  hold_out(folds.schema, plain_statistics(folds.schema), folds.rows,
           [&](const Statistics& others, const StoredRows& fold) { examples.add(others, fold); });
  std::vector<double> weights;
  Value result = fit_weights(examples, folds.schema, weights);
  model.reweigh({1, weights});
  return result;
}

}  // namespace bayeskit
