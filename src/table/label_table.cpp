#include "table/label_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

namespace bayeskit {

StoredCell::StoredCell(const Label& label) : number(label.is_missing() ? NAN : label.number), text(label.string) {
  if (label.kind == Label::Kind::boolean) kind = CellKind::boolean;
  if (label.kind == Label::Kind::string) kind = CellKind::text;
}

StoredCell StoredCell::of_words(const std::vector<std::string>& words) {
  StoredCell cell;
  cell.kind = CellKind::tokens;
  for (const std::string& word : words) (cell.text += word) += token_end;
  return cell;
}

std::string StoredCell::spelled() const {
  if (kind == CellKind::boolean) return Label(number != 0).spelled();
  if (kind == CellKind::number) return std::isnan(number) ? "" : format_number(number);
  std::string words = text.substr(0, text.find_last_not_of(token_end) + 1);
  std::ranges::replace(words, token_end, ' ');
  return words;
}

LabelTable::LabelTable(std::vector<std::string> column_names, std::vector<std::vector<StoredCell>> cells_by_row)
    : cells(std::move(cells_by_row)) {
  names = std::move(column_names);
  rows = cells.size();
  for (std::vector<StoredCell>& row : cells) row.resize(names.size());
}

LabelTable::LabelTable(const NamedCells& row) : cells(1) {
  rows = 1;
  for (const auto& [name, cell] : row) {
    names.push_back(name);
    cells[0].push_back(cell);
  }
}

Block LabelTable::read(std::size_t first, std::size_t count, Selection columns) {
  count = std::min(count, rows - first);
  slots_.assign(count * columns.size(), NAN);
  kinds_.assign(slots_.size(), CellKind::number);
  text_.clear();
  for (std::size_t at = 0; at < slots_.size(); ++at) {
    const std::uint32_t column = columns[at % columns.size()];
    if (column == no_column) continue;
    const StoredCell& cell = cells[first + at / columns.size()][column];
    const Slice text{static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(cell.text.size())};
    text_ += cell.text;
    slots_[at] = cell.kind <= CellKind::boolean ? cell.number : std::bit_cast<double>(text);
    kinds_[at] = cell.kind;
  }
  text_.append(text_padding, ' ');
  return {first, count, columns.size(), slots_.data(), kinds_.data(), text_.data()};
}

}  // namespace bayeskit
