#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/message.hpp"
#include "table/block.hpp"
#include "table/reading.hpp"

namespace bayeskit {

// Rows that the core pulls a block at a time, so memory follows the block and not the table.
class Table {
 public:
  using Selection = std::span<const std::uint32_t>;
  static constexpr std::uint32_t no_column = UINT32_MAX;  // in a selection, reads as missing cells

  Table() = default;
  virtual ~Table() = default;

  // Up to `count` rows from `first` on, and at least one. The block lasts until the next read.
  virtual Block read(std::size_t first, std::size_t count, Selection columns) = 0;

  // The number that a person knows the row by: its line in a file, or else its position counted from 1.
  [[nodiscard]] virtual std::size_t row_number(std::size_t row) const { return row + 1; }

  // A matrix has this many columns before its named ones. Selecting column 0 alone reads them all.
  std::size_t matrix_width = 0;
  bool is_sparse = false;
  bool is_query = false;   // one row, which messages do not number
  bool has_lines = false;  // whether row_number counts lines

  std::vector<std::string> names;
  std::size_t rows = 0;
  Reading reading;

  [[nodiscard]] std::size_t width() const { return matrix_width + names.size(); }
  [[nodiscard]] std::string name(std::size_t column) const;
  [[nodiscard]] std::uint32_t find(std::string_view name) const;  // or no_column
  [[nodiscard]] std::uint32_t require(std::string_view name) const;

 protected:
  Table(const Table&) = default;
  Table(Table&&) = default;
  Table& operator=(const Table&) = default;
  Table& operator=(Table&&) = default;
};

// Fails with "Row 3, column "x": <problem>", where the problem may use {value}. The details hold `row` (from 0),
// `column` and `value`. `table` is null for a lone query.
[[noreturn]] void fail_at(const Table* table, std::size_t row, std::string_view column, const Cell& cell,
                          const Message& problem, Fields details = {});

// For a cell of kind `invalid`, or tokens outside a text column.
constexpr Message not_a_cell{"invalid-cell", "a cell must be a number, a string or a boolean, but this is {value}.",
                             "单元格应为数、字符串或布尔值，实际为 {value}。"};

}  // namespace bayeskit
