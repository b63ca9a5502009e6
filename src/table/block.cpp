#include "table/block.hpp"

namespace bayeskit {

Cell cell_of(const Value& value) {
  if (value.is_null()) return {};
  if (value.is_number()) return {CellKind::number, value.number(), {}};
  if (value.is_boolean()) return {CellKind::boolean, value.number(), {}};
  if (value.is_string()) return {CellKind::text, 0, value.string()};
  return {CellKind::invalid, 0, value.is_list() ? "Array" : "Object"};
}

Value to_value(const Cell& cell) {
  if (cell.is_empty()) return {};
  if (cell.kind == CellKind::number) return cell.number;
  if (cell.kind == CellKind::boolean) return cell.number != 0;
  if (cell.kind != CellKind::tokens) return cell.text;
  Value words = Value::list();
  for (std::string_view rest = cell.text; !rest.empty(); rest.remove_prefix(rest.find(token_end) + 1)) {
    words.push(rest.substr(0, rest.find(token_end)));
  }
  return words;
}

}  // namespace bayeskit
