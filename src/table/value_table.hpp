#pragma once

#include "table/table.hpp"

namespace bayeskit {

// A small table that arrived as plain data, such as a problem's: an array of rows, or an object of columns.
class ValueTable final : public Table {
 public:
  explicit ValueTable(const Input& table);
  // One row, from an object of cells.
  static ValueTable of_row(const Input& row);

  Block read(std::size_t first, std::size_t count, Selection columns) override;
  [[nodiscard]] Value at(std::size_t row, std::size_t column) const;

 private:
  void write(const Value& value);

  Value source_;
  std::vector<double> slots_;
  std::vector<CellKind> kinds_;
  std::string text_;
};

}  // namespace bayeskit
