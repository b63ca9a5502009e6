#include "table/levels.hpp"

namespace bayeskit {

std::size_t Levels::encode(const Block& block, std::size_t column, const Reading& reading, bool learn,
                           std::uint32_t* out, std::size_t stride) {
  const std::size_t rows = block.rows;
  const std::size_t width = block.width;
  const double* slot = block.slots + column;
  const CellKind* kinds = block.kinds;
  for (std::size_t row = 0; row < rows; ++row, slot += width, out += stride) {
    // Runs of cached whole numbers get a loop with nothing else in it, since integer codes are the common matrix.
    if (kinds == nullptr) {
      const std::uint32_t* cached = whole_codes_.data();
      const std::uint64_t count = whole_codes_.size();
      for (; row < rows; ++row, slot += width, out += stride) {
        // Adding 2⁵² leaves a whole number in the low bits, with no conversion to check.
        const double shifted = *slot + 0x1p52;
        const std::uint64_t whole = std::bit_cast<std::uint64_t>(shifted) - std::bit_cast<std::uint64_t>(0x1p52);
        if (whole >= count || shifted - 0x1p52 != *slot || cached[whole] == unknown) break;
        *out = cached[whole];
      }
      if (row == rows) break;
    }
    const Cell cell = block.cell(row, column);
    if (cell.kind == CellKind::text) {
      const std::uint32_t id = texts_.find(cell.text);
      if (id != Dictionary::absent && learn) ++spellings_[id].uses;
      *out = id != Dictionary::absent ? spellings_[id].code : code_of_text(cell.text, reading, learn);
    } else if (cell.kind > CellKind::text || std::isinf(cell.number)) {
      return row;
    } else if (cell.kind == CellKind::boolean) {
      const std::uint32_t id = keys_.find(cell.number != 0 ? "true" : "false");
      *out = id != Dictionary::absent ? key_codes_[id] : code(cell, reading, learn);
    } else if (std::isnan(cell.number)) {
      *out = missing;
    } else {
      const bool in_range = cell.number >= 0 && cell.number < static_cast<double>(whole_codes_.size());
      *out = in_range && cell.number == std::trunc(cell.number) ? whole_codes_[static_cast<std::size_t>(cell.number)]
                                                                : unknown;
      if (*out == unknown) *out = code(cell, reading, learn);
    }
  }
  return rows;
}

}  // namespace bayeskit
