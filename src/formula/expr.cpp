#include "formula/expr.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "formula/memo.hpp"
#include "formula/spelling.hpp"

namespace bayeskit::algebra {
namespace {

constexpr std::size_t most_nodes = 4'000;

std::uint64_t mixed(std::uint64_t bits) { return (bits ^ bits >> 29U) * 0x9E3779B97F4A7C15U + 1; }

bool is_unordered(Kind kind) { return kind == Kind::add || kind == Kind::multiply; }

// Whether this operand's x belongs to the node, as that of Σx does.
bool binds(Kind kind, std::size_t operand) { return kind >= Kind::sum && operand == 0; }

}  // namespace

struct Expr::Node {
  Kind kind;
  Exprs operands{};
  std::string name{};
  Quantity number{};
  std::uint64_t hash = 0;
  std::uint64_t ordered_hash = 0;
  std::size_t weight = 1;
  bool has_observation = false;
  bool is_constant = true;
};

Expr::Expr(const Quantity& number) {
  const auto node = std::make_shared<Node>(Kind::number);
  node->number = number;
  node->hash = mixed(std::bit_cast<std::uint64_t>(number.value() + 0.0));
  node->ordered_hash = mixed(std::bit_cast<std::uint64_t>(number.value()));
  node_ = node;
}

// Nearly every rule makes one of these as an exponent or a coefficient, so they share their nodes.
Expr::Expr(int whole) {
  static const std::array<Expr, 4> common{Quantity(-1), Quantity(0), Quantity(1), Quantity(2)};
  node_ = whole >= -1 && whole <= 2 ? common[whole + 1].node_ : Expr(Quantity(whole)).node_;
}

Expr::Expr(Kind kind, Exprs operands, std::string name) {
  auto made = std::make_shared<Node>(kind);
  Node& node = *made;
  node.operands = std::move(operands);
  node.name = std::move(name);
  for (const char byte : node.name) node.hash = mixed(node.hash + static_cast<unsigned char>(byte));
  node.has_observation = kind == Kind::observation;
  node.is_constant = kind != Kind::size && kind != Kind::symbol && (kind < Kind::sum || kind > Kind::median);
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    const Node& operand = *node.operands[i].node_;
    node.hash = (is_unordered(kind) ? node.hash : mixed(node.hash)) + operand.hash;
    node.ordered_hash = mixed(node.ordered_hash + operand.ordered_hash);
    node.weight += operand.weight;
    node.has_observation = node.has_observation || (operand.has_observation && !binds(kind, i));
    node.is_constant = node.is_constant && operand.is_constant;
  }
  node.hash = mixed(mixed(node.hash) + static_cast<std::uint64_t>(kind));
  node.ordered_hash += node.hash;
  if (node.weight > most_nodes) formula::fail_as_too_large(0, {"it has too many terms", "项数过多"});
  node_ = std::move(made);
}

Expr::Expr(const Expr&) = default;
Expr::Expr(Expr&&) noexcept = default;
Expr& Expr::operator=(const Expr&) = default;
Expr& Expr::operator=(Expr&&) noexcept = default;
Expr::~Expr() = default;

Kind Expr::kind() const { return node_->kind; }
std::span<const Expr> Expr::operands() const { return node_->operands; }
const Quantity* Expr::number() const { return is(Kind::number) ? &node_->number : nullptr; }
const std::string& Expr::name() const { return node_->name; }
bool Expr::is_constant() const { return node_->is_constant && !node_->has_observation; }
bool Expr::is_infinite() const { return is(Kind::number) && std::isinf(node_->number.value()); }
bool Expr::is_whole() const { return is(Kind::number) && node_->number.is_integer(); }
std::size_t Expr::weight() const { return node_->weight; }

bool Expr::has(const Expr& part) const {
  if (part.is(Kind::observation)) return node_->has_observation;
  return *this == part || std::ranges::any_of(operands(), [&](const Expr& operand) { return operand.has(part); });
}

bool Expr::has(Kind wanted) const {
  return is(wanted) || std::ranges::any_of(operands(), [&](const Expr& operand) { return operand.has(wanted); });
}

bool Expr::has_any(std::span<const Expr> parts) const {
  return std::ranges::any_of(parts, [&](const Expr& part) { return has(part); });
}

bool operator==(const Expr& left, const Expr& right) {
  const Expr::Node &one = *left.node_, &other = *right.node_;
  if (&one == &other) return true;
  if (one.hash != other.hash || one.kind != other.kind || one.name != other.name || one.number != other.number) {
    return false;
  }
  return is_unordered(one.kind) ? std::ranges::is_permutation(one.operands, other.operands)
                                : one.operands == other.operands;
}

bool Expr::is_spelt_as(const Expr& other) const {
  const Node &one = *node_, &two = *other.node_;
  if (&one == &two) return true;
  return one.ordered_hash == two.ordered_hash && one.kind == two.kind && one.name == two.name &&
         one.number == two.number && one.number.is_exact() == two.number.is_exact() &&
         std::ranges::equal(one.operands, two.operands, &Expr::is_spelt_as);
}

std::uint32_t Expr::spelling_hash() const { return static_cast<std::uint32_t>(mixed(node_->ordered_hash) >> 32U); }

bool operator==(const Expr& left, int right) {
  const Expr::Node& node = *left.node_;
  return node.kind == Kind::number && node.number.value() == right && node.number == Quantity(right);
}

Expr symbol(std::string_view name) {
  thread_local Memo<Expr> memo;
  return memo.recall(Expr(Kind::symbol, {}, std::string(name)), [&]() -> Expr {
    std::string plain = formula::plain_text(name).text;
    if (plain.ends_with("^2") || plain.ends_with("^(2)")) return pow(symbol(plain.substr(0, plain.rfind('^'))), 2);
    std::erase_if(plain, [](char character) { return character == '{' || character == '}'; });
    return {Kind::symbol, {}, plain};
  });
}

Expr observation() { return {Kind::observation, {}}; }
Expr sample_size() { return {Kind::size, {}}; }
Expr pi() { return {Kind::pi, {}}; }
Expr infinity() { return Quantity::approximate(HUGE_VAL); }

Expr operator+(const Expr& left, const Expr& right) { return apply(Kind::add, {left, right}); }
Expr operator-(const Expr& left, const Expr& right) { return left + -right; }
Expr operator*(const Expr& left, const Expr& right) { return apply(Kind::multiply, {left, right}); }
Expr operator/(const Expr& left, const Expr& right) { return left * pow(right, -1); }
Expr operator-(const Expr& operand) { return Expr(-1) * operand; }
Expr pow(const Expr& base, const Expr& exponent) { return apply(Kind::power, {base, exponent}); }
Expr sqrt(const Expr& operand) { return pow(operand, Quantity::ratio(1, 2)); }
Expr exp(const Expr& operand) { return pow(Expr(Kind::e, {}), operand); }
Expr log(const Expr& operand) { return apply(Kind::log, {operand}); }
Expr sum(const Expr& of_x) { return apply(Kind::sum, {of_x}); }

Exprs terms_of(const Expr& expr) { return expr.is(Kind::add) ? Exprs(std::from_range, expr.operands()) : Exprs{expr}; }

Exprs factors_of(const Expr& expr) {
  return expr.is(Kind::multiply) ? Exprs(std::from_range, expr.operands()) : Exprs{expr};
}

Expr base_of(const Expr& expr) { return expr.is(Kind::power) ? expr[0] : expr; }
Expr exponent_of(const Expr& expr) { return expr.is(Kind::power) ? expr[1] : 1; }

Quantity coefficient_of(const Expr& expr) {
  const Quantity* number = (expr.is(Kind::multiply) ? expr[0] : expr).number();
  return number != nullptr ? *number : 1;
}

bool has_minus(const Expr& expr) {
  return expr.is(Kind::add) ? std::ranges::all_of(expr.operands(), has_minus) : coefficient_of(expr).sign() < 0;
}

Parted part_factors(const Expr& expr, const Exprs& held) {
  Exprs without;
  Exprs with;
  for (const Expr& factor : factors_of(expr)) {
    if (!factor.has_any(held)) {
      without.push_back(factor);
    } else if (factor.is(Kind::power) && !factor[0].has_any(held)) {
      const Parted exponent = part_terms(factor[1], held);
      without.push_back(pow(factor[0], exponent.without));
      with.push_back(pow(factor[0], exponent.with));
    } else {
      with.push_back(factor);
    }
  }
  return {apply(Kind::multiply, std::move(without)), apply(Kind::multiply, std::move(with))};
}

Parted part_terms(const Expr& expr, const Exprs& held) {
  Exprs without;
  Exprs with;
  for (const Expr& term : terms_of(expr)) (term.has_any(held) ? with : without).push_back(term);
  return {apply(Kind::add, std::move(without)), apply(Kind::add, std::move(with))};
}

Expr map_operands(const Expr& expr, const std::function<Expr(const Expr&)>& change) {
  Exprs operands;
  operands.reserve(expr.operands().size());
  for (const Expr& operand : expr.operands()) operands.push_back(change(operand));
  if (std::ranges::equal(operands, expr.operands(), &Expr::is_copy_of)) return expr;
  return apply(expr.kind(), std::move(operands));
}

Expr substitute(const Expr& expr, const Expr& from, const Expr& to) {
  if (expr == from) return to;
  if (from.is(Kind::power) && from[0].is(Kind::symbol)) return substitute(expr, from[0], pow(to, 1 / from[1]));
  if (!expr.has(from)) return expr;
  Exprs operands;
  for (const Expr& operand : expr.operands()) {
    const bool is_bound = from.is(Kind::observation) && binds(expr.kind(), operands.size());
    operands.push_back(is_bound ? operand : substitute(operand, from, to));
  }
  return apply(expr.kind(), std::move(operands));
}

Exprs find_all(const Expr& expr, const std::function<bool(const Expr&)>& passes) {
  if (passes(expr)) return {expr};
  Exprs found;
  for (const Expr& operand : expr.operands()) {
    for (const Expr& each : find_all(operand, passes)) {
      if (!std::ranges::contains(found, each)) found.push_back(each);
    }
  }
  return found;
}

}  // namespace bayeskit::algebra
