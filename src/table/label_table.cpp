#include "table/label_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

namespace bayeskit {

LabelTable::LabelTable(std::vector<std::string> column_names, std::vector<std::vector<Label>> cells_by_row)
    : cells_(std::move(cells_by_row)) {
  names = std::move(column_names);
  rows = cells_.size();
}

Block LabelTable::read(std::size_t first, std::size_t count, Selection columns) {
  count = std::min(count, rows - first);
  slots_.assign(count * columns.size(), NAN);
  kinds_.assign(slots_.size(), CellKind::number);
  text_.clear();
  for (std::size_t at = 0; at < slots_.size(); ++at) {
    const std::vector<Label>& row = cells_[first + at / columns.size()];
    const std::uint32_t column = columns[at % columns.size()];
    if (column >= row.size() || row[column].is_missing()) continue;
    const auto& [kind, number, string] = row[column];
    const Slice text{static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(string.size())};
    text_ += string;
    slots_[at] = kind == Label::Kind::string ? std::bit_cast<double>(text) : number;
    if (kind != Label::Kind::number) kinds_[at] = kind == Label::Kind::string ? CellKind::text : CellKind::boolean;
  }
  text_.append(text_padding, ' ');
  return {first, count, columns.size(), slots_.data(), kinds_.data(), text_.data()};
}

}  // namespace bayeskit
