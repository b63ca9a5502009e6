#pragma once

#include <string_view>

#include "numeric/quantity.hpp"
#include "table/number_text.hpp"
#include "table/table.hpp"

namespace bayeskit {

// A number given as an option or in a problem: 0.3, "0.3", "3/10" or "30%".
Quantity read_quantity(const Input& input);

// Reads one column of one table as numbers, block after block.
//
// Only a cell such as 1,234 or 1.234 depends on the decimal mark. The option `decimal` settles it, or else the column's
// other cells, or else `mark`. Failing those, 1.234 has a decimal point and 1,234 is an error.
struct NumberReader {
  const Table* table = nullptr;  // null for a lone query
  std::string_view name;
  const Reading* reading = nullptr;
  DecimalMark mark = DecimalMark::unknown;  // what this column used when the model was fitted

  // What the blocks so far have shown.
  struct Evidence {
    bool point = false;
    bool comma = false;
    DecimalMark relied_on = DecimalMark::unknown;  // for an ambiguous cell
    bool percentage = false;
    std::size_t bare_row = 0;
    double bare_number = 0;  // the first over 1 in size that is no percentage, if there is one
  } seen{};

  // Writes out[row * stride] for every row, with NaN for a missing cell. A cell that is no number is an error.
  void read(const Block& block, std::size_t column, double* out, std::size_t stride);

  // The two ways of `read`. The first gives up on anything but plain numbers with the expected mark.
  bool read_plain(const Block& block, std::size_t column, bool has_commas, double* out, std::size_t stride);
  void read_written(const Block& block, std::size_t column, double* out, std::size_t stride);
  // 95 beside 90% has as likely lost its sign as it is a hundred times more.
  void refuse_mixed_percentages(const Block& block, std::size_t column, const double* numbers, std::size_t stride);
};

}  // namespace bayeskit
