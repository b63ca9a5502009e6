#pragma once

#include <span>
#include <string>

#include "numeric/quantity.hpp"
#include "table/table.hpp"

namespace bayeskit {

// The number that trimmed text spells when `mark` is the decimal mark.
std::optional<double> read_number(std::string_view text, DecimalMark mark);

// The decimal mark that a column's cells prove, if they prove one.
DecimalMark detect_decimal_mark(std::span<const std::string_view> cells);

// A number given as an option or in a problem: 0.3, "0.3", "3/10" or "30%".
Quantity read_quantity(const Input& input);

// Reads one column of one table as numbers, block after block.
struct NumberReader {
  const Table* table = nullptr;  // null for a lone query
  std::string_view name;
  const Reading* reading = nullptr;
  DecimalMark mark = DecimalMark::unknown;  // what this column used when the model was fitted

  // Writes out[row * stride] for every row, with NaN for a missing cell. A cell that is no number is an error.
  void read(const Block& block, std::size_t column, double* out, std::size_t stride);
};

}  // namespace bayeskit
