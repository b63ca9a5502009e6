// A custom family is evaluated as the formulas that were typed, and derived as trees. These go between the two.
#include <algorithm>

#include "estimation/custom/definition.hpp"

namespace bayeskit::estimation {
namespace {

using algebra::Expr;
using algebra::Kind;
using Operation = Formula::Operation;

// Lays a tree out as a formula's nodes, operands first.
class Flattener {
 public:
  Flattener(const Notation& with_x, std::span<const Definition::Parameter> parameters) : parameters_(parameters) {
    for (const std::string& name : with_x.variables) slots_.push_back(algebra::symbol(name));
    slots_.back() = algebra::observation();
  }

  std::vector<Formula::Node> nodes;
  bool is_whole = true;  // false once it has met something that a formula cannot hold

  std::uint32_t add(const Expr& tree) {
    switch (tree.kind()) {
      case Kind::number:
        return push({.number = *tree.number()});
      case Kind::pi:
        return push({Operation::pi});
      case Kind::e:
        return push({Operation::e});
      case Kind::symbol:
      case Kind::observation:
        return is_squared(tree) ? unary(Operation::root, variable(tree)) : variable(tree);
      case Kind::power:
        if (is_squared(tree[0])) return binary(Operation::power, variable(tree[0]), tree[1] / 2);
        return fold(Operation::power, tree);
      case Kind::sign:
        return binary(Operation::divide, add(tree[0]), apply(Kind::abs, {tree[0]}));
      default:
        break;
    }
    // clang-format off
    constexpr auto alike = std::to_array<std::pair<Kind, Operation>>({
        {Kind::add, Operation::add}, {Kind::multiply, Operation::multiply}, {Kind::log, Operation::log},
        {Kind::abs, Operation::abs}, {Kind::factorial, Operation::factorial}, {Kind::gamma, Operation::gamma},
        {Kind::choose, Operation::choose}, {Kind::min, Operation::min}, {Kind::max, Operation::max},
    });
    // clang-format on
    for (const auto& [kind, operation] : alike) {
      if (tree.is(kind)) return operation < Operation::add ? unary(operation, add(tree[0])) : fold(operation, tree);
    }
    is_whole = false;
    return push({});
  }

 private:
  [[nodiscard]] std::size_t slot_of(const Expr& letter) const {
    return static_cast<std::size_t>(std::ranges::find(slots_, letter) - slots_.begin());
  }

  // Whether it is a σ whose slot holds σ².
  [[nodiscard]] bool is_squared(const Expr& tree) const {
    const std::size_t slot = slot_of(tree);
    return slot < parameters_.size() && parameters_[slot].is_square;
  }

  std::uint32_t push(Formula::Node node) {
    nodes.push_back(std::move(node));
    return static_cast<std::uint32_t>(nodes.size() - 1);
  }

  std::uint32_t variable(const Expr& letter) {
    is_whole = is_whole && slot_of(letter) < slots_.size();
    return push({Operation::variable, static_cast<std::uint32_t>(slot_of(letter))});
  }

  std::uint32_t unary(Operation operation, std::uint32_t operand) { return push({operation, operand, operand}); }
  std::uint32_t binary(Operation operation, std::uint32_t left, const Expr& right) {
    return push({operation, left, add(right)});
  }

  std::uint32_t fold(Operation operation, const Expr& tree) {
    std::uint32_t result = add(tree[0]);
    for (const Expr& operand : tree.operands().subspan(1)) result = binary(operation, result, operand);
    return result;
  }

  std::span<const Definition::Parameter> parameters_;
  algebra::Exprs slots_;
};

}  // namespace

std::optional<Formula> Definition::formula_of(const Expr& tree) const {
  Notation with_x = notation_;
  with_x.variables.emplace_back("x");
  Flattener flattener(with_x, parameters);
  flattener.add(tree);
  return flattener.is_whole ? std::optional(Formula(std::move(flattener.nodes), with_x)) : std::nullopt;
}

Expr Definition::tree_of(const Formula& formula) const {
  Expr tree = algebra::tree_of(formula);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Expr letter = algebra::symbol(notation_.variables[i]);
    if (parameters[i].is_square) tree = substitute(tree, letter, pow(letter, 2));
  }
  return tree;
}

algebra::Statement Definition::statement() const {
  algebra::Statement stated{.parameters = {}, .pieces = {}, .is_discrete = is_discrete};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const auto& [name, range, is_square, is_whole] = parameters[i];
    stated.parameters.push_back(
        {pow(algebra::symbol(notation_.variables[i]), is_square ? 2 : 1), range[0], range[1], is_whole});
  }
  for (const auto& [density, ends] : pieces) {
    stated.pieces.push_back({tree_of(density), ends[0] ? tree_of(*ends[0]) : -algebra::infinity(),
                             ends[1] ? tree_of(*ends[1]) : algebra::infinity()});
  }
  return stated;
}

}  // namespace bayeskit::estimation
