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
  [[nodiscard]] std::vector<std::vector<Factor>> explain(const Batch& batch, std::size_t column,
                                                         Notes& notes) const override;
  [[nodiscard]] FittedColumn table(std::size_t column, std::size_t most_rows) const override;
  [[nodiscard]] Size size(std::size_t column) const override;

  struct Margins {
    std::vector<double> by_class;  // by id
    std::vector<double> by_level;
    double levels = 0;  // K
  };
  [[nodiscard]] const Margins& margins(std::size_t column) const { return margins_[column]; }
  [[nodiscard]] bool is_seen(std::size_t column, std::size_t code) const;
  [[nodiscard]] bool takes_nearest(std::size_t column) const;
  // By class position.
  [[nodiscard]] const double* logs(std::size_t column, std::size_t code) const {
    return &logs_[starts_[column] + code * basis().stride];
  }

 private:
  [[nodiscard]] Value level(const Batch& batch, std::size_t row, std::size_t column) const;
  void lend_nearest_logs(std::size_t column);
  [[nodiscard]] bool has_factor(std::size_t column, std::size_t code) const;
  [[nodiscard]] std::vector<Factor> factors(std::size_t column, std::size_t code, const Value& level) const;

  std::vector<Margins> margins_;
  bool has_idle_codes_ = false;  // of values without rows
  std::vector<double> logs_;     // by column, code and class. A cell that is left out finds a row of zeros.
  std::vector<std::uint32_t> starts_;
};

}  // namespace bayeskit
