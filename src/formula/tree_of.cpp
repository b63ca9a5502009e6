#include <utility>

#include "formula/expr.hpp"
#include "formula/memo.hpp"

namespace bayeskit::algebra {
namespace {

using Operation = Formula::Operation;

// For the operations that are a kind of node as they stand.
Kind kind_of(Operation operation) {
  // clang-format off
  switch (operation) {
    case Operation::log: return Kind::log;
    case Operation::abs: return Kind::abs;
    case Operation::factorial: return Kind::factorial;
    case Operation::gamma: return Kind::gamma;
    case Operation::normal: return Kind::normal;
    case Operation::sign: return Kind::sign;
    case Operation::digamma: return Kind::digamma;
    case Operation::sum: return Kind::sum;
    case Operation::product: return Kind::product;
    case Operation::mean: return Kind::mean;
    case Operation::least: return Kind::least;
    case Operation::greatest: return Kind::greatest;
    case Operation::median: return Kind::median;
    case Operation::add: return Kind::add;
    case Operation::multiply: return Kind::multiply;
    case Operation::power: return Kind::power;
    case Operation::min: return Kind::min;
    case Operation::max: return Kind::max;
    default: return Kind::choose;
  }
  // clang-format on
}

Expr converted(const Formula& formula, const Formula::Node& node, const Exprs& earlier) {
  switch (node.operation) {
    case Operation::number:
      return node.number;
    case Operation::e:
      return {Kind::e, {}};
    case Operation::pi:
      return pi();
    case Operation::variable:
      return formula.name_of(node.left) == "x" ? observation() : symbol(formula.name_of(node.left));
    case Operation::observation:
      return observation();
    case Operation::size:
      return sample_size();
    case Operation::negate:
      return -earlier[node.left];
    case Operation::percent:
      return earlier[node.left] / 100;
    case Operation::exp:
      return exp(earlier[node.left]);
    case Operation::root:
      return sqrt(earlier[node.left]);
    case Operation::subtract:
      return earlier[node.left] - earlier[node.right];
    case Operation::divide:
      return earlier[node.left] / earlier[node.right];
    default:
      if (node.operation < Operation::add) return apply(kind_of(node.operation), {earlier[node.left]});
      return apply(kind_of(node.operation), {earlier[node.left], earlier[node.right]});
  }
}

}  // namespace

Expr tree_of(const Formula& formula) {
  Exprs trees;
  for (const Formula::Node& node : formula.nodes()) trees.push_back(converted(formula, node, trees));
  return trees.back();
}

Expr tree_of(std::string_view text, std::vector<std::string> letters) {
  thread_local Memo<Expr> memo;
  std::string key(text);
  for (const std::string& letter : letters) (key += '\0') += letter;
  return memo.recall(Expr(Kind::symbol, {}, std::move(key)), [&] {
    return tree_of(Formula(text, {.variables = std::move(letters), .sample = true, .has_free_observation = true}));
  });
}

}  // namespace bayeskit::algebra
