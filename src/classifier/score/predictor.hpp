#pragma once

#include <memory>
#include <optional>

#include "classifier/schema/encoder.hpp"
#include "classifier/score/categorical_scorer.hpp"
#include "classifier/score/joint_scorer.hpp"
#include "classifier/score/loss.hpp"
#include "classifier/score/numeric_scorer.hpp"
#include "classifier/score/word_scorer.hpp"

namespace bayeskit {

// What a batch's rows come to.
struct Outcomes {
  std::vector<double> probabilities;  // row by row; zeros where every score is zero
  std::vector<std::int32_t> best;     // a position in `Predictor::answers`, or one of these two
  static constexpr std::int32_t impossible = -1;
  static constexpr std::int32_t no_match = -2;
  std::vector<double> log_scores;  // row by row, if they were asked for
};

// How much of the outcomes to work out. Each includes those before it.
enum class Wanted : std::uint8_t { best, probabilities, log_scores };

// The parameters that some statistics and settings come to. Its first three arguments must outlive it, unchanged.
class Predictor {
 public:
  Predictor(const Schema& schema, const Statistics& statistics, const Settings& settings, Weights weights = {});
  Predictor(const Predictor&) = delete;
  Predictor& operator=(const Predictor&) = delete;

  [[nodiscard]] const Basis& basis() const { return basis_; }
  [[nodiscard]] std::size_t classes() const { return basis_.classes.size(); }
  [[nodiscard]] std::span<const double> log_priors() const { return log_priors_; }  // weighted
  [[nodiscard]] std::span<const Scorer* const> scorers() const { return scorers_; }
  [[nodiscard]] const NumericScorer& numeric(const NumericColumn& column) const {
    return column.kind == ColumnKind::gaussian ? *gaussians_ : *densities_;
  }
  [[nodiscard]] const CategoricalScorer& categories() const { return *categories_; }
  [[nodiscard]] const WordScorer& words(const WordColumn& column) const { return *words_[column.index]; }
  [[nodiscard]] const JointScorer& joints() const { return *joints_; }
  [[nodiscard]] const Loss& loss() const { return loss_; }
  // What `predict` chooses among: the classes, or the decisions of a loss.
  [[nodiscard]] std::vector<Label> answers() const;
  // Whether the prior comes from counting rows, and so changes with them.
  [[nodiscard]] bool counts_prior() const;
  // A class's prior where it does not: the share stated for it, or an even one.
  [[nodiscard]] Quantity stated_prior(std::size_t position) const;

  // How queries must be encoded for `predict`.
  [[nodiscard]] Purpose purpose() const {
    return basis_.settings.unseen == Unseen::skip ? Purpose::query : Purpose::inspect;
  }

  // Log prior plus log factors, in rows of `basis().stride`.
  void score(const Batch& batch, std::vector<double>& scores) const;
  // Probabilities are worked out only where they are wanted or a setting needs them.
  void predict(const Batch& batch, Outcomes& outcomes, Wanted wanted = Wanted::probabilities) const;
  // The rest of `predict`, once `outcomes.probabilities` holds the scores.
  void conclude(const Batch& batch, Outcomes& outcomes, Wanted wanted = Wanted::probabilities) const;
  [[nodiscard]] Survey survey(const Batch& batch) const;

  void require_classes() const;

 private:
  void prepare_priors();
  void decide(Outcomes& outcomes) const;

  Basis basis_;
  Loss loss_;
  std::vector<double> log_priors_;
  std::optional<NumericScorer> gaussians_, densities_;
  std::optional<CategoricalScorer> categories_;
  std::vector<std::unique_ptr<WordScorer>> words_;
  std::optional<JointScorer> joints_;
  std::vector<const Scorer*> scorers_;
};

}  // namespace bayeskit
