#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "numeric/quantity.hpp"
#include "table/number_text.hpp"
#include "table/table.hpp"

namespace bayeskit {

// A number given as an option or in a problem: 0.3, "0.3", "3/10" or "30%".
Quantity read_quantity(const Input& input);

// How a column wrote its numbers when the model was fitted. Later rows and queries are read by it.
struct NumberStyle {
  DecimalMark mark = DecimalMark::unknown;
  bool groups_by_points = true;  // false where a column of decimal commas never wrote 1.234
  std::string unit{};            // a currency, a unit or "%"
  bool is_plain = false;         // it held numbers over 1 and no percentage, so 88% would be on another scale
};

constexpr Message not_a_number{
    "not-a-number", "\"{value}\" is not a number. Correct it, leave it empty, or make the column categorical.",
    "“{value}”不是数。请更正或留空，或把该列设为离散（categorical）。"};

// For a cell such as 1.234. `table` is null where the row is not known.
[[noreturn]] void fail_as_ambiguous(const Table* table, std::size_t row, std::string_view column, const Cell& cell,
                                    const NumberText& number);

// Reads one column of one table as numbers, block after block.
//
// Only a cell such as 1,234 or 1.234 depends on the decimal mark. The option `decimal` settles it, or else the column's
// other cells, or else `notation`. Failing those, 1.234 has a decimal point and 1,234 is an error.
struct NumberReader {
  const Table* table = nullptr;  // null for a lone query
  std::string_view name;
  const Reading* reading = nullptr;
  NumberStyle notation{};

  // What the blocks so far have shown.
  struct Evidence {
    bool point = false;
    bool comma = false;
    DecimalMark relied_on = DecimalMark::unknown;  // for an ambiguous cell
    bool percentage = false;
    bool unit = false;
    bool multiplier = false;  // such as the K of 125K
    std::size_t bare_row = 0;
    double bare_number = 0;  // the first over 1 in size that has neither, if there is one
  } seen{};

  // Writes out[row * stride] for every row, with NaN for a missing cell. A word is an error, unless `words` is there
  // to take its row.
  void read(const Block& block, std::size_t column, double* out, std::size_t stride,
            std::vector<std::size_t>* words = nullptr);

  // The two ways of `read`. The first gives up on anything but plain numbers with the expected mark.
  bool read_plain(const Block& block, std::size_t column, bool has_commas, double* out, std::size_t stride);
  void read_written(const Block& block, std::size_t column, double* out, std::size_t stride,
                    std::vector<std::size_t>* words);
  // The cell's number without the column's unit. Another unit is an error.
  NumberText without_unit(const Block& block, std::size_t row, std::size_t column);
  // 95 beside 90% has as likely lost its sign as it is a hundred times more, and so has 95 beside 90K.
  void refuse_mixed_scales(const Block& block, std::size_t column, const double* numbers, std::size_t stride);
};

}  // namespace bayeskit
