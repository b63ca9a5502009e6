#include "table/value_table.hpp"

#include <algorithm>

#include "support/dictionary.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Phrase a_row{"an object of cells", "由单元格组成的对象"};

}  // namespace

ValueTable::ValueTable(const Input& table) : source_(table.value()) {
  if (source_.is_list()) {
    Dictionary seen;
    for (const Input& row : table.items()) {
      if (!row.value().is_object()) row.reject(a_row);
      for (const std::string& key : row.keys()) {
        if (seen.intern(key) == names.size()) names.push_back(key);
      }
    }
    rows = source_.size();
  } else if (source_.is_object()) {
    names.assign(source_.keys().begin(), source_.keys().end());
    rows = source_.at(0).size();
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (!source_.at(column).is_list() || source_.at(column).size() != rows) {
        table.field(column).reject({"an array of length {n}", "长度为 {n} 的数组"}, {{"n", rows}});
      }
    }
  } else {
    table.reject({"an array of rows or an object of columns", "由行组成的数组，或由列组成的对象"});
  }
  limits::check(names.size(), limits::columns, {"columns", "列"});
}

ValueTable ValueTable::of_row(const Input& row) {
  if (!row.value().is_object()) row.reject(a_row);
  return ValueTable(Input(Value::list({row.value()}), row.path()));
}

Value ValueTable::at(std::size_t row, std::size_t column) const {
  if (column == no_column) return {};
  return source_.is_list() ? source_.at(row).get(names[column]) : source_.at(column).at(row);
}

void ValueTable::write(const Value& value) {
  Cell cell = cell_of(value);
  const std::size_t start = text_.size();
  bool all_words = value.is_list();
  for (std::size_t i = 0; all_words && i < value.size(); ++i) all_words = value.at(i).is_string();
  if (all_words) {
    cell.kind = CellKind::tokens;
    for (std::size_t i = 0; i < value.size(); ++i) (text_ += value.at(i).string()) += token_end;
  } else {
    text_ += cell.text;
  }
  const Slice span{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(text_.size() - start)};
  slots_.push_back(cell.kind <= CellKind::boolean ? cell.number : std::bit_cast<double>(span));
  kinds_.push_back(cell.kind);
}

Block ValueTable::read(std::size_t first, std::size_t count, Selection columns) {
  count = std::min(count, rows - first);
  slots_.clear();
  kinds_.clear();
  text_.clear();
  for (std::size_t row = first; row < first + count; ++row) {
    for (const std::uint32_t column : columns) write(at(row, column));
  }
  text_.append(text_padding, ' ');
  return {.first_row = first,
          .rows = count,
          .width = columns.size(),
          .slots = slots_.data(),
          .kinds = kinds_.data(),
          .text = text_.data()};
}

}  // namespace bayeskit
