#pragma once

#include "table/table.hpp"

namespace bayeskit {

// Cells from all over one column, missing ones left out, in the table's order.
struct CellSample {
  std::vector<double> numbers;  // of the cells that came as numbers
  std::size_t booleans = 0;
  std::size_t token_lists = 0;
  bool has_capital_tokens = false;

  // The cells that came as text, trimmed.
  [[nodiscard]] std::vector<std::string_view> texts() const;
  [[nodiscard]] std::size_t size() const { return numbers.size() + booleans + token_lists + text_ends.size(); }

  std::string text;
  std::vector<std::uint32_t> text_ends;
};

// Reads a small table whole, and evenly spaced runs of a large one, so a sorted table does not mislead.
std::vector<CellSample> sample_columns(Table& table, Table::Selection columns);

}  // namespace bayeskit
