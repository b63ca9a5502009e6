#include <algorithm>
#include <array>

#include "numeric/simd.hpp"
#include "table/levels.hpp"

namespace bayeskit {

bool Levels::encode_cached_wholes(const Block& block, std::size_t column, std::uint32_t* out,
                                  std::size_t stride) const {
  const std::uint32_t* cached = whole_codes_.data();
  const std::uint64_t count = whole_codes_.size();
  const std::size_t width = block.width;
  for (std::size_t at = column, end = block.rows * width; at < end; at += width, out += stride) {
    const std::uint64_t whole = simd::as_index(block.slots[at]);
    if (whole >= count || cached[whole] == unknown) return false;
    *out = cached[whole];
  }
  return true;
}

std::size_t Levels::encode(const Block& block, std::size_t column, const Reading& reading, bool learn,
                           std::uint32_t* out, std::size_t stride) {
  if (block.kinds == nullptr && encode_cached_wholes(block, column, out, stride)) return block.rows;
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
      } else if (kind == CellKind::number && simd::as_index(number) < whole_codes_.size()) {
        *out = whole_codes_[simd::as_index(number)];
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

// Without an early exit, so that it is vectorised.
bool has_unknown(std::span<const std::uint32_t> codes) {
  std::uint32_t found = 0;
  for (const std::uint32_t code : codes) found |= code == Levels::unknown ? UINT32_MAX : 0;
  return found != 0;
}

}  // namespace bayeskit
