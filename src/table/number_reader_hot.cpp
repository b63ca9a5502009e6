#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "support/parse_double.hpp"
#include "support/unicode.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {
namespace {

// What a column's cells were like, as bits: one for each count of decimals, and one for a cell that was not short.
using Shapes = unsigned;
constexpr Shapes whole_only = 1U << 0U;
constexpr Shapes three_decimals = 1U << 3U;
constexpr Shapes not_short = 1U << 8U;

// Reads up to eight digits and decimal mark after a sign, as most numbers in files are. All eight bytes are worked on
// at once, so the text must be followed by `text_padding`.
Shapes parse_short(const char* text, std::uint32_t size, char mark, double& number) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  static constexpr std::array powers_of_ten{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  // The sign is arithmetic, since a branch on it could not be predicted.
  const std::uint32_t minus = *text == '-' ? 1 : 0;
  if (size - minus - 1 >= 8) return not_short;
  std::uint64_t digits = 0;
  std::memcpy(&digits, text + minus, sizeof digits);
  // Each byte becomes its digit's value, after leading zeros in place of what follows the text.
  digits = (digits ^ '0' * each_byte) << (64 - 8 * (size - minus));
  const std::uint64_t over_nine = (digits | (digits + (0x80 - 10) * each_byte)) & 0x80 * each_byte;
  unsigned decimals = 0;
  if (over_nine != 0) {
    decimals = static_cast<unsigned>(std::countl_zero(over_nine)) / 8;
    if (!std::has_single_bit(over_nine) || text[size - 1 - decimals] != mark || decimals == 0) return not_short;
    // The whole part moves up over the mark.
    digits = (digits & ((over_nine >> 7U) - 1)) << 8U | (digits & -(over_nine << 1U));
  }
  // Neighbours join into pairs, then fours, then all eight.
  digits = (digits * (10 << 8U | 1) >> 8U) & 0x00FF'00FF'00FF'00FF;
  digits = (digits * (100 << 16U | 1) >> 16U) & 0x0000'FFFF'0000'FFFF;
  const auto whole = static_cast<std::int32_t>(digits * (10'000ULL << 32U | 1) >> 32U);
  // Both are exact, so their quotient is correctly rounded.
  number = std::bit_cast<double>(std::bit_cast<std::uint64_t>(whole / powers_of_ten[decimals]) | std::uint64_t{minus}
                                                                                                     << 63U);
  return 1U << decimals;
}

// Writes a column's short numbers, and NaN for every other cell. The loop makes no call, which would empty the
// registers.
[[gnu::noinline]] Shapes read_short(const Block& block, std::size_t column, char mark, double* out,
                                    std::size_t stride) {
  const auto [text, width] = std::pair(block.text, block.width);
  const CellKind* kind = block.kinds + column;
  const double* slot = block.slots + column;
  Shapes shapes = 0;
  for (std::size_t at = 0, end = block.rows * width; at < end; at += width, out += stride) {
    const auto span = std::bit_cast<Slice>(slot[at]);
    double number = NAN;
    shapes |= kind[at] == CellKind::text ? parse_short(text + span.start, span.size, mark, number) : not_short;
    *out = number;
  }
  return shapes;
}

std::optional<double> parse_plain(std::string_view text, bool has_commas) {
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
  const Shapes shapes =
      block.kinds == nullptr ? not_short : read_short(block, column, has_commas ? ',' : '.', out, stride);
  if (shapes == whole_only) return true;
  bool has_ambiguous = false;
  bool proves_mark = false;
  for (std::size_t row = 0; row < block.rows; ++row) {
    const bool is_settled = proves_mark && (has_ambiguous || (shapes & three_decimals) == 0);
    if (is_settled && shapes < not_short) break;
    const Cell cell = block.cell(row, column);
    double number = cell.number;
    if (cell.kind == CellKind::text) {
      std::string_view text = cell.text;
      number = out[row * stride];
      if (std::isnan(number)) {
        auto parsed = parse_plain(text, has_commas);
        if (!parsed) parsed = parse_plain(text = unicode::trim(text), has_commas);
        if (!parsed && !reading->is_missing(text)) return false;
        number = parsed.value_or(NAN);
      }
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
