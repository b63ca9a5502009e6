#include "support/parse_double.hpp"
#include "support/unicode.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {
namespace {

// Whether a plain number has the shape of 1.234, which would be a thousand times more under a decimal comma.
bool could_be_thousands(std::string_view text, double number) {
  return text.size() >= 5 && text[text.size() - 4] == '.' && std::abs(number) >= 1 && std::abs(number) < 1000;
}

}  // namespace

bool NumberReader::read_plain(const Block& block, std::size_t column, double* out, std::size_t stride) {
  bool has_ambiguous = false;
  bool proves_point = false;
  for (std::size_t row = 0; row < block.rows; ++row) {
    const Cell cell = block.cell(row, column);
    double number = cell.number;
    if (cell.kind == CellKind::text) {
      std::string_view text = cell.text;
      auto parsed = parse_double(text);
      if (!parsed) parsed = parse_double(text = unicode::trim(text));
      if (!parsed && !reading->is_missing(text)) return false;
      number = parsed.value_or(NAN);
      const bool is_ambiguous = could_be_thousands(text, number);
      has_ambiguous |= is_ambiguous;
      proves_point |= !is_ambiguous && std::abs(number - std::trunc(number)) > 0;
    } else if (cell.kind > CellKind::text) {
      return false;
    }
    out[row * stride] = number;
  }
  seen.point |= proves_point;
  if (has_ambiguous) seen.relied_on = DecimalMark::point;
  return true;
}

}  // namespace bayeskit
