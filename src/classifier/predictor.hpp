#pragma once

#include <functional>

#include "classifier/schema/encoder.hpp"
#include "classifier/score/loss.hpp"

namespace bayeskit {

// What a batch's rows come to.
struct Outcomes {
  std::vector<double> probabilities;  // row by row; zeros where every score is zero
  std::vector<std::int32_t> best;     // a position in `Predictor::answers`, or one of these two
  static constexpr std::int32_t impossible = -1;
  static constexpr std::int32_t no_match = -2;
};

// The parameters that some statistics and settings come to. All three arguments must outlive it, unchanged.
class Predictor {
 public:
  Predictor(const Schema& schema, const Statistics& statistics, const Settings& settings,
            std::span<const double> weights = {});

  [[nodiscard]] const Basis& basis() const { return basis_; }
  [[nodiscard]] std::size_t classes() const { return basis_.classes.size(); }
  [[nodiscard]] std::span<const Factor> priors() const { return priors_; }
  [[nodiscard]] std::span<const std::unique_ptr<Scorer>> scorers() const { return scorers_; }
  [[nodiscard]] const Loss& loss() const { return loss_; }
  // What `predict` chooses among: the classes, or the decisions of a loss.
  [[nodiscard]] std::vector<Value> answers() const;
  // Whether the prior comes from counting rows, and so changes with them.
  [[nodiscard]] bool counts_prior() const { return priors_.empty() || priors_.front().counts.has_value(); }

  // How queries must be encoded for `predict`.
  [[nodiscard]] Purpose purpose() const {
    return basis_.settings.unseen == Unseen::skip ? Purpose::query : Purpose::inspect;
  }

  // Log prior plus log factors, in rows of `basis().stride`.
  void score(const Batch& batch, std::vector<double>& scores) const;
  // Probabilities are worked out only where they are wanted or a setting needs them.
  void predict(const Batch& batch, Outcomes& outcomes, bool wants_probabilities = true) const;
  // The rest of `predict`, once `outcomes.probabilities` holds the scores.
  void conclude(const Batch& batch, Outcomes& outcomes, bool wants_probabilities = true) const;
  [[nodiscard]] Survey survey(const Batch& batch) const;

  // Calls visit(scorer, its column) for each used column, in the table's order.
  void for_each_column(const std::function<void(const Scorer&, std::size_t)>& visit) const;

  void require_classes() const;

 private:
  void prepare_priors();
  void decide(Outcomes& outcomes) const;

  Basis basis_;
  Loss loss_;
  std::vector<Factor> priors_;
  std::vector<double> log_priors_;
  std::vector<std::unique_ptr<Scorer>> scorers_;
};

// The working for the batch's first row, which was encoded to `inspect` or `explain`.
Explanation explain(const Predictor& predictor, const Batch& batch);

}  // namespace bayeskit
