#include "table/block.hpp"

namespace bayeskit {

Cell cell_of(const Label& label) {
  if (label.is_missing()) return {};
  if (label.kind == Label::Kind::string) return {CellKind::text, 0, label.string};
  return {label.kind == Label::Kind::number ? CellKind::number : CellKind::boolean, label.number, {}};
}

Label label_of(const Cell& cell) {
  if (cell.is_empty() || cell.kind > CellKind::text) return {};
  if (cell.kind == CellKind::text) return cell.text;
  return cell.kind == CellKind::number ? Label(cell.number) : Label(cell.number != 0);
}

Value to_value(const Cell& cell) {
  if (cell.kind == CellKind::invalid) return cell.text;
  if (cell.kind != CellKind::tokens) return label_of(cell);
  Value words = Value::list();
  for (std::string_view rest = cell.text; !rest.empty(); rest.remove_prefix(rest.find(token_end) + 1)) {
    words.push(rest.substr(0, rest.find(token_end)));
  }
  return words;
}

}  // namespace bayeskit
