#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "numeric/simd.hpp"
#include "table/levels.hpp"

namespace bayeskit {
namespace {

std::uint32_t code_of_number(double number, std::span<const std::uint32_t> by_whole) {
  const std::uint64_t whole = simd::as_index(number);
  if (whole < by_whole.size()) return by_whole[static_cast<std::size_t>(whole)];
  return std::isnan(number) ? Levels::missing : Levels::unknown;
}

constexpr std::size_t run = 256;  // rows, so that a byte numbers them

// The text cells of a run. Those that share a slice, as the repeats of a category mostly do, are looked up once.
struct Texts {
  std::array<Slice, run> slices;
  std::array<std::uint8_t, run> positions;  // in `slices`, for each text cell
  std::size_t count = 0;

  void gather(const CellKind* kinds, const double* slots, std::size_t rows, std::size_t width) {
    // A position, by a hash of the slice. A stale one is only a miss, and clearing them would slow a lone query.
    thread_local std::array<std::uint8_t, 256> recent{};
    std::uint8_t* position = positions.data();
    std::size_t different = 0;
    for (std::size_t at = 0; at < rows * width; at += width) {
      if (kinds[at] != CellKind::text) continue;
      const auto slice = std::bit_cast<Slice>(slots[at]);
      std::uint8_t& known = recent[slice.start % recent.size()];
      if (known >= different || slices[known].start != slice.start || slices[known].size != slice.size) {
        known = static_cast<std::uint8_t>(different);
        slices[different++] = slice;
      }
      *position++ = known;
    }
    count = different;
  }
};

}  // namespace

// These two write the codes that the caches hold and `unknown` for the rest, and say whether they held them all. Their
// loops make no call, which would empty the registers.
bool Levels::recall_numbers(const Block& block, std::size_t column, std::uint32_t* out, std::size_t stride) const {
  const std::span<const std::uint32_t> wholes = whole_codes_;
  const auto [slots, width] = std::pair(block.slots, block.width);
  bool are_known = true;
  for (std::size_t at = column, end = block.rows * width; at < end; at += width, out += stride) {
    *out = code_of_number(slots[at], wholes);
    are_known &= *out != unknown;
  }
  return are_known;
}

bool Levels::recall_cells(const Block& block, std::size_t column, bool learn, std::uint32_t* out, std::size_t stride) {
  Texts texts;
  std::array<std::uint32_t, run> text_ids;
  const std::span<const std::uint32_t> wholes = whole_codes_;
  Spelling* const spellings = spellings_.data();
  const std::size_t width = block.width;
  bool are_known = true;
  for (std::size_t first = 0; first < block.rows; first += run) {
    const std::size_t rows = std::min(run, block.rows - first);
    const CellKind* const kinds = block.kinds + first * width + column;
    const double* const slots = block.slots + first * width + column;
    texts.gather(kinds, slots, rows, width);
    texts_.find_all(block.text, std::span(texts.slices).first(texts.count), text_ids.data());
    const std::uint8_t* position = texts.positions.data();
    for (std::size_t at = 0; at < rows * width; at += width, out += stride) {
      std::uint32_t code = unknown;
      if (kinds[at] == CellKind::text) {
        if (const std::uint32_t id = text_ids[*position++]; id != Dictionary::absent) {
          spellings[id].uses += learn ? 1 : 0;
          code = spellings[id].code;
        }
      } else if (kinds[at] <= CellKind::boolean) {
        code = code_of_number(slots[at], kinds[at] == CellKind::number ? wholes : boolean_codes_);
      }
      *out = code;
      are_known &= code != unknown;
    }
  }
  return are_known;
}

std::size_t Levels::encode(const Block& block, std::size_t column, const Reading& reading, bool learn,
                           std::uint32_t* out, std::size_t stride) {
  if (block.kinds == nullptr ? recall_numbers(block, column, out, stride)
                             : recall_cells(block, column, learn, out, stride))
    return block.rows;
  for (std::size_t row = 0; row < block.rows; ++row, out += stride) {
    if (*out != unknown) continue;
    const Cell cell = block.cell(row, column);
    if (cell.kind > CellKind::text || (cell.kind == CellKind::number && std::isinf(cell.number))) return row;
    // An earlier row of this block may have filled a cache.
    if (cell.kind != CellKind::text)
      *out = code_of_number(cell.number, cell.kind == CellKind::number ? std::span(whole_codes_) : boolean_codes_);
    if (*out == unknown) *out = code(cell, reading, learn);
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
