#pragma once

#include "classifier/score/scorer.hpp"

namespace bayeskit {

// The categorical, Bernoulli and binned columns.
class CategoricalScorer final : public Scorer {
 public:
  explicit CategoricalScorer(const Basis& basis);

  void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const override;
  void survey(const Batch& batch, Survey& survey) const override;
  void for_each_unseen(const Batch& batch, const CellVisitor& visit) const override;

  struct Margins {
    std::vector<double> by_class;  // by id
    std::vector<double> by_level;
    double levels = 0;  // K
  };
  [[nodiscard]] const Margins& margins(std::size_t column) const { return margins_[column]; }
  [[nodiscard]] bool is_seen(std::size_t column, std::size_t code) const;
  [[nodiscard]] bool has_factor(std::size_t column, std::size_t code) const;
  // A cell as its column spells it, or as it came if the column has never had it.
  [[nodiscard]] Label level(const Batch& batch, std::size_t row, std::size_t column) const;
  // By class position.
  [[nodiscard]] const double* logs(std::size_t column, std::size_t code) const {
    return &logs_[starts_[column] + code * basis_.stride];
  }

 private:
  void lend_nearest_logs(std::size_t column);

  const Basis& basis_;
  const std::vector<CategoricalColumn*>& columns_;
  std::vector<Margins> margins_;
  bool has_idle_codes_ = false;  // of values without rows
  std::vector<double> logs_;     // by column, code and class. A cell that is left out finds a row of zeros.
  std::vector<std::uint32_t> starts_;
};

}  // namespace bayeskit
