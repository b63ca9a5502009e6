#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "support/dictionary.hpp"
#include "support/label.hpp"

namespace bayeskit {

// bindings/js/block.ts writes these numbers.
enum class CellKind : std::uint8_t {
  number,   // NaN when the cell is missing
  boolean,  // 0 or 1
  text,
  tokens,   // words, each followed by `token_end`
  invalid,  // something no table holds; its text says what
};

constexpr char token_end = '\xFF';  // never part of UTF-8

struct Cell {
  CellKind kind = CellKind::number;
  double number = NAN;
  std::string_view text;

  [[nodiscard]] bool is_empty() const { return kind == CellKind::number && std::isnan(number); }
};

// A view of the label, which must outlive it.
Cell cell_of(const Label& label);
// Missing for anything but a number, a boolean or text.
Label label_of(const Cell& cell);
// Lets a cell be a field of a message.
Value to_value(const Cell& cell);

// Consecutive rows of some columns, viewed where their source put them.
struct Block {
  std::size_t first_row = 0;
  std::size_t rows = 0;
  std::size_t width = 0;
  const double* slots = nullptr;    // row by row. A cell that is text holds a Slice in its slot.
  const CellKind* kinds = nullptr;  // null when every cell is a number
  const char* text = nullptr;       // followed by `text_padding`

  // In place of `slots`, for a matrix of integers. Codes are quicker to check as they came.
  const std::int32_t* integers = nullptr;
  // Only for a sparse matrix: row r is entries row_starts[r] to row_starts[r + 1] of `slots` and `indices`.
  const std::uint32_t* row_starts = nullptr;
  const std::uint32_t* indices = nullptr;

  [[nodiscard]] bool is_sparse() const { return row_starts != nullptr; }

  [[nodiscard]] Cell cell(std::size_t row, std::size_t column) const {
    const std::size_t at = row * width + column;
    if (integers != nullptr) return {CellKind::number, static_cast<double>(integers[at]), {}};
    const CellKind kind = kinds == nullptr ? CellKind::number : kinds[at];
    if (kind <= CellKind::boolean) return {kind, slots[at], {}};
    const auto span = std::bit_cast<Slice>(slots[at]);
    return {kind, 0, {text + span.start, span.size}};
  }
};

}  // namespace bayeskit
