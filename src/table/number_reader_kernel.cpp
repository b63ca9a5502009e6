#include "table/number_reader.hpp"

#include <algorithm>

#include "support/parse_double.hpp"
#include "support/unicode.hpp"

namespace bayeskit {

std::optional<double> read_number(std::string_view text, DecimalMark mark) {
  if (mark != DecimalMark::comma) return parse_double(text);
  std::string plain(text);
  std::ranges::replace(plain, ',', '.');
  return parse_double(plain);
}

DecimalMark detect_decimal_mark(std::span<const std::string_view> cells) {
  for (const std::string_view cell : cells) {
    if (cell.contains(',') && read_number(cell, DecimalMark::comma)) return DecimalMark::comma;
  }
  return DecimalMark::unknown;
}

Quantity read_quantity(const Input& input) {
  if (input.value().is_number()) return Quantity::decimal(input.number());
  std::string_view text = unicode::trim(input.value().string());
  const bool percent = text.ends_with('%');
  const auto number = Quantity::parse(text.substr(0, text.size() - (percent ? 1 : 0)));
  if (!number || !std::isfinite(number->value()))
    input.reject({"a number, a fraction or a percentage", "数、分数或百分数"});
  return percent ? *number / 100 : *number;
}

void NumberReader::read(const Block& block, std::size_t column, double* out, std::size_t stride) {
  constexpr Message stray{"not-a-number",
                          "\"{value}\" is not a number. Correct it, leave it empty, or make the column categorical.",
                          "“{value}”不是数。请更正或留空，或把该列设为离散（categorical）。"};
  if (reading->decimal != DecimalMark::unknown) mark = reading->decimal;
  for (std::size_t row = 0; row < block.rows; ++row) {
    const Cell cell = block.cell(row, column);
    double number = cell.number;
    if (cell.kind == CellKind::text) {
      const std::string_view text = unicode::trim(cell.text);
      const auto parsed = reading->is_missing(text) ? NAN : read_number(text, mark);
      if (!parsed) fail_at(table, block.first_row + row, name, cell, stray);
      number = *parsed;
    } else if (cell.kind > CellKind::text) {
      fail_at(table, block.first_row + row, name, cell, not_a_cell);
    }
    out[row * stride] = number;
  }
}

}  // namespace bayeskit
