#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "evaluation/folds.hpp"
#include "evaluation/tuning/tune.hpp"

namespace bayeskit::evaluation {

// What tuning may change, and how much work it may do. It follows from the untuned model and the table's size.
struct TuningPlan {
  TuningPlan(Model& plain, const Table& table, const ModelOptions& options, const TuneSettings& settings);

  enum class Role : std::uint8_t {
    fixed,       // a declared family. It still gets a weight
    text,        // which may be read another way
    numbers,     // which get heavy tails, and may get bins
    categories,  // whose counts are shrunk
  };
  [[nodiscard]] bool is_added(const Column& column) const { return column.place >= roles.size(); }
  [[nodiscard]] Role role(const Column& column) const { return is_added(column) ? Role::fixed : roles[column.place]; }
  std::vector<Role> roles;  // by place in the untuned model's columns
  bool keeps_alpha;         // since the options state it

  TuneSettings settings;
  FoldOptions folds;
  std::size_t most_rows;
  std::size_t most_columns;  // that are searched one by one. The rest share a weight

  // The choices are made once without each of the first `tests` folds, and scored on that fold.
  std::size_t tests;
  // On a small table a fold is missed, so the choices are then made once more, from all the rows.
  [[nodiscard]] std::size_t trials() const { return tests + (tests > 1 ? 1 : 0); }
  [[nodiscard]] std::size_t test_fold(std::size_t trial) const { return trial < tests ? trial : most_folds; }
};

}  // namespace bayeskit::evaluation
