#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "support/label.hpp"
#include "table/table.hpp"

namespace bayeskit {

// A cell that owns its text. By default it is missing.
struct StoredCell {
  CellKind kind = CellKind::number;
  double number = NAN;
  std::string text;

  StoredCell() = default;
  StoredCell(const Cell& cell) : kind(cell.kind), number(cell.number), text(cell.text) {}
  StoredCell(const Label& label);
  template <std::convertible_to<Label> Scalar>
  StoredCell(const Scalar& scalar) : StoredCell(Label(scalar)) {}
  // A document that is already split into words.
  static StoredCell of_words(const std::vector<std::string>& words);

  operator Cell() const { return {kind, number, text}; }
  // As a question prints it: nothing for a missing cell, and words with spaces between.
  [[nodiscard]] std::string spelled() const;
};

using NamedCells = ByName<StoredCell>;

// A table in memory, for callers in C++ and for a problem's table. A cell that a short row lacks is missing.
class LabelTable : public Table {
 public:
  LabelTable() = default;
  LabelTable(std::vector<std::string> column_names, std::vector<std::vector<StoredCell>> cells_by_row);
  explicit LabelTable(const NamedCells& row);

  Block read(std::size_t first, std::size_t count, Selection columns) override;

  std::vector<std::vector<StoredCell>> cells;  // by row, and as wide as `names`

 private:
  std::vector<double> slots_;
  std::vector<CellKind> kinds_;
  std::string text_;
};

}  // namespace bayeskit
