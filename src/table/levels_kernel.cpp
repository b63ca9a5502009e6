#include <algorithm>
#include <array>

#include "numeric/simd.hpp"
#include "table/levels.hpp"

namespace bayeskit {

bool encode_wholes(const Block& block, std::span<const std::span<const std::uint32_t>> whole_codes,
                   std::uint32_t* out) {
  simd::to_wholes(block.slots, block.rows * block.width, out);
  bool knows_all = true;
  for (std::size_t row = 0; row < block.rows; ++row) {
    for (const std::span<const std::uint32_t> codes : whole_codes) {
      const std::uint32_t code = *out < codes.size() ? codes[*out] : Levels::unknown;
      knows_all &= code != Levels::unknown;
      *out++ = code;
    }
  }
  return knows_all;
}

std::size_t Levels::encode(const Block& block, std::size_t column, const Reading& reading, bool learn,
                           std::uint32_t* out, std::size_t stride) {
  constexpr std::size_t run = 256;
  std::array<Slice, run> slices;
  std::array<std::uint32_t, run> text_ids;
  for (std::size_t first = 0; first < block.rows; first += run) {
    const std::size_t rows = std::min(run, block.rows - first);
    const std::size_t start = first * block.width + column;
    if (block.kinds != nullptr) {
      for (std::size_t i = 0, at = start; i < rows; ++i, at += block.width) {
        slices[i] = block.kinds[at] == CellKind::text ? std::bit_cast<Slice>(block.slots[at]) : Slice{};
      }
      if (block.text != nullptr) texts_.find_all(block.text, std::span(slices).first(rows), text_ids.data());
    }
    for (std::size_t i = 0, at = start; i < rows; ++i, at += block.width, out += stride) {
      const CellKind kind = block.kinds == nullptr ? CellKind::number : block.kinds[at];
      const double number = block.slots[at];
      if (kind == CellKind::text && text_ids[i] != Dictionary::absent) {
        Spelling& spelling = spellings_[text_ids[i]];
        spelling.uses += learn ? 1 : 0;
        *out = spelling.code;
      } else if (kind == CellKind::number && number >= 0 && number < static_cast<double>(whole_codes_.size()) &&
                 number == std::trunc(number)) {
        *out = whole_codes_[static_cast<std::size_t>(number)];
      } else if (kind == CellKind::boolean) {
        *out = boolean_codes_[number != 0 ? 1 : 0];
      } else {
        *out = kind == CellKind::number && std::isnan(number) ? missing : unknown;
      }
      if (*out != unknown) continue;
      if (kind > CellKind::text || (kind == CellKind::number && std::isinf(number))) return first + i;
      *out = code(block.cell(first + i, column), reading, learn);
    }
  }
  return block.rows;
}

}  // namespace bayeskit
