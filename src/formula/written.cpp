#include "formula/written.hpp"

namespace bayeskit {
namespace {

using Operation = Formula::Operation;
using Nodes = std::span<const Formula::Node>;

std::optional<Quantity> whole_number(Nodes nodes, const Formula::Node& node) {
  if (node.operation == Operation::number && node.number.is_integer()) return node.number;
  const auto positive = node.operation == Operation::negate ? whole_number(nodes, nodes[node.left]) : std::nullopt;
  return positive ? std::optional(-*positive) : std::nullopt;
}

std::optional<Quantity> unit_of(Nodes nodes, const Formula::Node& node) {
  if (node.operation == Operation::number) {
    return node.number.is_exact() ? std::optional(pow(Quantity(10), node.place)) : std::nullopt;
  }
  std::optional<Quantity> scale;
  if (node.operation == Operation::negate) scale = 1;
  if (node.operation == Operation::percent) scale = Quantity::ratio(1, 100);
  if (const Formula::Node& power = nodes[node.right]; node.operation == Operation::multiply &&
                                                      power.operation == Operation::power &&
                                                      whole_number(nodes, nodes[power.left]) == Quantity(10)) {
    if (const auto exponent = whole_number(nodes, nodes[power.right])) scale = pow(Quantity(10), *exponent);
  }
  const auto unit = scale ? unit_of(nodes, nodes[node.left]) : std::nullopt;
  return unit ? std::optional(*unit * *scale) : std::nullopt;
}

Written written_as(const Quantity& value, const std::optional<Quantity>& unit) {
  if (!unit || !unit->is_exact()) return {value};
  return {value, unit, value.sign() == 0 ? 0 : static_cast<int>(abs(value / *unit).text().size())};
}

}  // namespace

Written written_from(const Formula& formula) {
  const Nodes nodes = formula.nodes();
  Written written = written_as(formula.constant(), unit_of(nodes, nodes.back()));
  for (const Formula::Node& node : nodes) {
    if (!written.unit && node.operation == Operation::number && (node.place < 0 || node.number >= 100)) {
      written.decimals.push_back(written_as(node.number, unit_of(nodes, node)));
    }
  }
  return written;
}

std::vector<Written> read_sides(std::string_view text) {
  std::vector<Written> sides;
  for (const Formula& side : Formula::sides(text, {.answer = true})) sides.push_back(written_from(side));
  return sides;
}

}  // namespace bayeskit
