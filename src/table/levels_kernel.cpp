#include <algorithm>
#include <array>

#include "table/levels.hpp"

namespace bayeskit {

bool Levels::encode_wholes(const std::uint32_t* wholes, std::size_t rows, std::size_t stride,
                           std::uint32_t* out) const {
  if (whole_codes_.empty()) return false;
  const std::uint32_t* cached = whole_codes_.data();
  const std::size_t count = whole_codes_.size();
  for (const std::uint32_t* end = wholes + rows * stride; wholes != end; wholes += stride, out += stride) {
    if (*wholes >= count) return false;
    const std::uint32_t code = cached[*wholes];
    if (code == unknown) return false;
    *out = code;
  }
  return true;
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
