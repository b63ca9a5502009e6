#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

#include "../classifier/models.hpp"
#include "numeric/random.hpp"
#include "table/label_table.hpp"

// Random tables whose last column is the class.
namespace bayeskit::testing {

using Cells = std::vector<Label>;

// From rows of labels, which a test can compare with what a model predicts.
struct CellTable : LabelTable {
  CellTable(const std::vector<std::string>& columns, const std::vector<Cells>& labels) : LabelTable(columns, {}) {
    for (const Cells& row : labels) cells.emplace_back(row.begin(), row.end());
    rows = cells.size();
  }
};

inline double normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(random.uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

inline std::vector<Cells> drawn(std::size_t rows, std::uint64_t seed, const std::function<Cells(Random&)>& row) {
  Random random(seed);
  std::vector<Cells> all;
  while (all.size() < rows) all.push_back(row(random));
  return all;
}

inline double accuracy_on(Model& model, const std::vector<std::string>& names, const std::vector<Cells>& rows) {
  CellTable table(names, rows);
  const std::vector<Label> labels = model.predict(table).labels;
  double right = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) right += labels[i] == rows[i].back() ? 1 : 0;
  return right / static_cast<double>(rows.size());
}

inline FitOptions options_from(const std::string& text) { return convert::read<FitOptions>(json(text)); }

}  // namespace bayeskit::testing
