#include <algorithm>
#include <array>

#include "support/parse_double.hpp"
#include "support/unicode.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {
namespace {

std::optional<double> parse_plain(std::string_view text, bool has_commas) {
  if (text.size() == 1 && unicode::is_digit(text[0])) return text[0] - '0';
  if (!has_commas) return parse_double(text);
  std::array<char, 32> swapped;
  if (text.size() > swapped.size()) return std::nullopt;
  std::ranges::transform(text, swapped.begin(), [](char letter) {
    return letter == ',' || letter == '.' ? static_cast<char>(',' + '.' - letter) : letter;
  });
  return parse_double({swapped.data(), text.size()});
}

// Whether a plain number has the shape of 1.234, which would be a thousand times more under the other mark.
bool could_be_thousands(std::string_view text, double number) {
  return text.size() >= 5 && (text[text.size() - 4] == '.' || text[text.size() - 4] == ',') && std::abs(number) >= 1 &&
         std::abs(number) < 1000;
}

}  // namespace

bool NumberReader::read_plain(const Block& block, std::size_t column, bool has_commas, double* out,
                              std::size_t stride) {
  bool has_ambiguous = false;
  bool proves_mark = false;
  for (std::size_t row = 0; row < block.rows; ++row) {
    const Cell cell = block.cell(row, column);
    double number = cell.number;
    if (cell.kind == CellKind::text) {
      std::string_view text = cell.text;
      auto parsed = parse_plain(text, has_commas);
      if (!parsed) parsed = parse_plain(text = unicode::trim(text), has_commas);
      if (!parsed && !reading->is_missing(text)) return false;
      number = parsed.value_or(NAN);
      const bool is_ambiguous = could_be_thousands(text, number);
      has_ambiguous |= is_ambiguous;
      proves_mark |= !is_ambiguous && std::abs(number - std::trunc(number)) > 0;
    } else if (cell.kind > CellKind::text) {
      return false;
    }
    out[row * stride] = number;
  }
  (has_commas ? seen.comma : seen.point) |= proves_mark;
  if (has_ambiguous) seen.relied_on = has_commas ? DecimalMark::comma : DecimalMark::point;
  return true;
}

}  // namespace bayeskit
