#include "convert/table.hpp"

#include <string>
#include <utility>
#include <vector>

#include "support/dictionary.hpp"
#include "support/limits.hpp"

namespace bayeskit::convert {
namespace {

// Something that no table holds is refused only if its column is read.
StoredCell stored(const Value& value) {
  if (!value.is_list() && !value.is_object()) return label_of(value);
  if (!value.is_list()) return Cell{CellKind::invalid, 0, "Object"};
  std::vector<std::string> words;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (!value.at(i).is_string()) return Cell{CellKind::invalid, 0, "Array"};
    words.push_back(value.at(i).string());
  }
  return StoredCell::of_words(words);
}

LabelTable from_rows(const Input& table) {
  Dictionary seen;
  std::vector<std::string> names;
  std::vector<std::vector<StoredCell>> cells;
  for (const Input& row : table.items()) {
    if (!row.value().is_object()) row.reject({"an object of cells", "由单元格组成的对象"});
    std::vector<StoredCell>& own = cells.emplace_back(names.size());
    for (std::size_t i = 0; i < row.keys().size(); ++i) {
      const std::size_t column = seen.intern(row.keys()[i]);
      if (column == names.size()) names.push_back(row.keys()[i]);
      own.resize(names.size());
      own[column] = stored(row.value().at(i));
    }
    limits::check(names.size(), limits::columns, {"columns", "列"});
  }
  return {std::move(names), std::move(cells)};
}

LabelTable from_columns(const Input& table) {
  limits::check(table.keys().size(), limits::columns, {"columns", "列"});
  std::vector<std::vector<StoredCell>> cells(table.value().at(0).size());
  for (std::size_t column = 0; column < table.keys().size(); ++column) {
    const Value values = table.value().at(column);
    if (!values.is_list() || values.size() != cells.size())
      table.field(column).reject({"an array of length {n}", "长度为 {n} 的数组"}, {{"n", cells.size()}});
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row].push_back(stored(values.at(row)));
  }
  return {{table.keys().begin(), table.keys().end()}, std::move(cells)};
}

}  // namespace

StoredCell Leaf<StoredCell>::read(const Input& input) { return stored(input.value()); }

LabelTable Leaf<LabelTable>::read(const Input& table) {
  if (!table.value().is_list() && !table.value().is_object())
    table.reject({"an array of rows or an object of columns", "由行组成的数组，或由列组成的对象"});
  return table.value().is_list() ? from_rows(table) : from_columns(table);
}

}  // namespace bayeskit::convert
