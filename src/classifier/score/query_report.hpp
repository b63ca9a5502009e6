#pragma once

#include "classifier/schema/column_match.hpp"
#include "classifier/score/predictor.hpp"

namespace bayeskit {

// Counts what a table of queries holds that a model cannot use as it is.
class QueryReport {
 public:
  QueryReport(const Predictor& predictor, const ColumnMatch& match);

  void add(const Batch& batch);
  // Fails if the table has more than a few rows, and nothing in them was usable.
  [[nodiscard]] Notes conclude() const;

 private:
  struct Oddities {
    std::size_t unseen = 0;  // cells, or documents without a known word
    std::size_t moved = 0;
    std::vector<Label> examples;
  };
  void count_unseen(std::size_t input, const Cell& cell);

  const Predictor& predictor_;
  const Schema& schema_;
  const ColumnMatch& match_;
  std::vector<Oddities> by_input_;
  bool has_usable_cell_;
  std::size_t rows_ = 0;
};

// Says that a query has columns which the model does not.
Note strangers_note(const ColumnMatch& match);

}  // namespace bayeskit
