#include "classifier/schema/cell_sample.hpp"

#include <algorithm>

#include "support/unicode.hpp"
#include "table/blank_columns.hpp"

namespace bayeskit {
namespace {

constexpr std::size_t runs = 8;
constexpr std::size_t enough_cells = 64;
constexpr std::size_t longest_text = 200;  // enough to tell a sentence from a category

void take(const Table& table, const Block& block, std::size_t j, std::uint32_t column, CellSample& sample) {
  for (std::size_t row = 0; row < block.rows; ++row) {
    const Cell cell = block.cell(row, j);
    if (cell.kind == CellKind::invalid) fail_at(&table, block.first_row + row, table.name(column), cell, not_a_cell);
    if (cell.kind == CellKind::boolean) {
      ++sample.booleans;
    } else if (cell.kind == CellKind::tokens) {
      ++sample.token_lists;
      sample.has_capital_tokens |= std::ranges::any_of(cell.text, [](char byte) { return byte >= 'A' && byte <= 'Z'; });
    } else if (cell.kind == CellKind::text) {
      const std::string_view text = unicode::trim(cell.text);
      if (table.reading.is_missing(text)) continue;
      sample.text += text.substr(0, longest_text);
      sample.text_ends.push_back(static_cast<std::uint32_t>(sample.text.size()));
    } else if (!cell.is_empty()) {
      sample.numbers.push_back(cell.number);
    }
  }
}

void take_rows(Table& table, std::size_t first, std::size_t end, Table::Selection columns,
               std::span<CellSample> samples) {
  const std::size_t rows = std::min<std::size_t>(1 + 262'144 / columns.size(), 2048);
  for (BlankColumns blank; first < end;) {
    const Block block = table.read(first, std::min(end - first, rows), columns);
    blank.find_in(block);
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (!blank.contains(j)) take(table, block, j, columns[j], samples[j]);
    }
    first += block.rows;
  }
}

}  // namespace

std::vector<std::string_view> CellSample::texts() const {
  std::vector<std::string_view> cells;
  cells.reserve(text_ends.size());
  std::size_t start = 0;
  for (const std::uint32_t end : text_ends) {
    cells.emplace_back(text.data() + start, end - start);
    start = end;
  }
  return cells;
}

std::vector<CellSample> sample_columns(Table& table, Table::Selection columns) {
  std::vector<CellSample> samples(columns.size());
  if (columns.empty()) return samples;
  const std::size_t run = std::clamp<std::size_t>(100'000 / columns.size() / runs, 16, 128);
  if (table.rows <= run * runs) {
    take_rows(table, 0, table.rows, columns, samples);
    return samples;
  }
  for (std::size_t i = 0; i < runs; ++i) {
    const std::size_t first = (table.rows - run) / (runs - 1) * i;
    take_rows(table, first, first + run, columns, samples);
  }

  // Columns that are mostly missing are searched from the top, until each has shown enough.
  std::vector<std::uint32_t> sparse;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (samples[j].size() < enough_cells / 4) sparse.push_back(columns[j]);
  }
  std::vector<CellSample> searched(sparse.size());
  const auto is_short = [](const CellSample& sample) { return sample.size() < enough_cells; };
  for (std::size_t first = 0; first < table.rows && std::ranges::any_of(searched, is_short); first += run * runs) {
    take_rows(table, first, std::min(table.rows, first + run * runs), sparse, searched);
  }
  for (std::size_t j = 0, next = 0; next < sparse.size(); ++j) {
    if (columns[j] == sparse[next]) samples[j] = std::move(searched[next++]);
  }
  return samples;
}

}  // namespace bayeskit
