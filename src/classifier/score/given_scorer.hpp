#pragma once

#include "classifier/score/scorer.hpp"

namespace bayeskit {

// Columns whose distributions an exam question states.
class GivenScorer final : public Scorer {
 public:
  // Reads and checks `schema.given`.
  explicit GivenScorer(const Basis& basis);

  void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const override;
  void survey(const Batch& batch, Survey& survey) const override;
  void for_each_unseen(const Batch& batch, const CellVisitor& visit) const override;
  [[nodiscard]] std::vector<std::vector<Factor>> explain(const Batch& batch, std::size_t column,
                                                         Notes& notes) const override;
  [[nodiscard]] FittedColumn table(std::size_t column, std::size_t most_rows) const override;
  [[nodiscard]] Size size(std::size_t column) const override;

  // One class's distribution of one column, in one of three forms.
  struct Distribution {
    std::shared_ptr<const Density> density;
    Parameters<Quantity> parameters;

    std::optional<Quantity> constant;  // the probability or density of whatever the query says

    std::vector<std::optional<Quantity>> by_level;
    Quantity rest = 1;  // what the listed values leave
  };
  struct Stated {
    Dictionary keys;
    std::vector<Value> levels;           // listed for any class
    std::vector<Distribution> by_class;  // by position
  };
  [[nodiscard]] const Stated& stated(std::size_t column) const { return columns_[column]; }

 private:
  struct Lookup {
    std::vector<Factor> factors;  // empty for a missing or unseen cell
    bool is_unseen = false;
    bool is_implied = false;
  };
  [[nodiscard]] Distribution read_distribution(const Input& given, Stated& stated) const;
  [[nodiscard]] Lookup look_up(const Batch& batch, std::size_t row, std::size_t column) const;

  std::vector<Stated> columns_;
};

}  // namespace bayeskit
