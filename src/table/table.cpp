#include "table/table.hpp"

#include <algorithm>

namespace bayeskit {

std::string Table::name(std::size_t column) const {
  return column < matrix_width ? std::to_string(column) : names[column - matrix_width];
}

std::uint32_t Table::find(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return no_column;
  return static_cast<std::uint32_t>(matrix_width + static_cast<std::size_t>(found - names.begin()));
}

std::uint32_t Table::require(std::string_view name) const {
  constexpr Message unknown{"unknown-column", "The table has no column \"{column}\". {suggestion}",
                            "表中没有“{column}”列。{suggestion}"};
  const std::uint32_t column = find(name);
  if (column != no_column) return column;
  const std::vector<std::string_view> known(names.begin(), names.end());
  fail(unknown, {{"column", name}, {"suggestion", suggest(name, known)}});
}

void fail_at(const Table* table, std::size_t row, std::string_view column, const Cell& cell, const Message& problem,
             Fields details) {
  constexpr Phrase in_query{"Column \"{column}\": ", "“{column}”列："};
  constexpr Phrase in_row{"Row {n}, column \"{column}\": ", "第 {n} 行，“{column}”列："};
  constexpr Phrase in_line{"Line {n}, column \"{column}\": ", "第 {n} 行，“{column}”列："};
  if (table != nullptr && table->is_query) table = nullptr;
  const Phrase& counted = table != nullptr && table->has_lines ? in_line : in_row;
  const Text place = say(table == nullptr ? in_query : counted,
                         {{"n", table == nullptr ? 0 : table->row_number(row)}, {"column", column}});
  // The cell goes in last, so that braces in it are never taken for a field.
  const Text pattern = say({problem.english, problem.chinese}, details);
  Note error = note({problem.code, pattern.english.c_str(), pattern.chinese.c_str()}, {{"value", cell}});
  error.message = {place.english + error.message.english, place.chinese + error.message.chinese};
  error.details.set("column", column).assign(Value::object(details));
  if (table != nullptr) error.details.set("row", row);
  if (table != nullptr && table->has_lines) error.details.set("line", table->row_number(row));
  throw Error(std::move(error));
}

}  // namespace bayeskit
