#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formula/formula.hpp"
#include "numeric/quantity.hpp"

namespace bayeskit::algebra {

// An immutable expression. The functions below build it in a plain form: numbers are worked out, like terms and like
// factors are joined, and the rest keep the order in which they were written. Under a power or a logarithm a letter is
// taken to be positive, so whoever shows a result checks it by value first.
class Expr {
 public:
  // clang-format off
  enum class Kind : std::uint8_t {
    number, pi, e, size, symbol, observation,           // no operand; `size` is n, and `observation` is x
    add, multiply, power,
    log, abs, sign, factorial, gamma, digamma, trigamma, normal, choose, min, max,
    within,                                             // 1 from lower to just short of upper: x, lower, upper
    sum, product, mean, least, greatest, median,        // of an expression in x, over the sample
    integral, series,                                   // over x, or over its whole numbers: body, lower, upper
  };
  // clang-format on

  Expr() : Expr(0) {}
  Expr(const Quantity& number);
  Expr(int whole);
  template <std::integral Integer>
  Expr(Integer whole) : Expr(Quantity(whole)) {}
  Expr(double) = delete;  // as for a Quantity
  // A node just as it is given. `apply` is the way to build one.
  Expr(Kind kind, std::vector<Expr> operands, std::string name = "");
  Expr(const Expr&);
  Expr(Expr&&) noexcept;
  Expr& operator=(const Expr&);
  Expr& operator=(Expr&&) noexcept;
  ~Expr();

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool is(Kind wanted) const { return kind() == wanted; }
  [[nodiscard]] bool is_aggregate() const { return kind() >= Kind::sum && kind() <= Kind::median; }
  [[nodiscard]] std::span<const Expr> operands() const;
  const Expr& operator[](std::size_t index) const { return operands()[index]; }
  [[nodiscard]] const Quantity* number() const;   // null unless it is one
  [[nodiscard]] const std::string& name() const;  // of a symbol

  // Whether this is, or holds, `part`. An x that a Σ or an integral has taken does not count.
  [[nodiscard]] bool has(const Expr& part) const;
  [[nodiscard]] bool has(Kind wanted) const;
  [[nodiscard]] bool has_any(std::span<const Expr> parts) const;
  [[nodiscard]] bool is_constant() const;  // it has no letter, no n and no x
  [[nodiscard]] bool is_infinite() const;
  [[nodiscard]] bool is_whole() const;       // a number, exactly
  [[nodiscard]] std::size_t weight() const;  // its number of nodes

  // The same tree, but for the order of terms and of factors.
  friend bool operator==(const Expr& left, const Expr& right);
  friend bool operator==(const Expr& left, int right);
  // Whether the two share one node, and so their order too.
  [[nodiscard]] bool is_copy_of(const Expr& other) const { return node_ == other.node_; }
  // Whether they are equal in their order too, and in which of their numbers are exact. Such have one hash.
  [[nodiscard]] bool is_spelt_as(const Expr& other) const;
  [[nodiscard]] std::uint32_t spelling_hash() const;

 private:
  struct Node;
  std::shared_ptr<const Node> node_;
};

using Kind = Expr::Kind;
using Exprs = std::vector<Expr>;

// "theta" and "θ" are one symbol. "N_H" has a subscript.
Expr symbol(std::string_view name);
Expr observation();
Expr sample_size();
Expr pi();
Expr infinity();

// Any kind that has operands. Σ is linear: constants come out of it, and Σ1 is n.
// Fails with "formula-too-large" past a few thousand nodes, as everything that builds an expression may.
Expr apply(Kind kind, Exprs operands);
Expr operator+(const Expr& left, const Expr& right);
Expr operator-(const Expr& left, const Expr& right);
Expr operator*(const Expr& left, const Expr& right);
Expr operator/(const Expr& left, const Expr& right);
Expr operator-(const Expr& operand);
Expr pow(const Expr& base, const Expr& exponent);
Expr sqrt(const Expr& operand);
Expr exp(const Expr& operand);
Expr log(const Expr& operand);
Expr sum(const Expr& of_x);

// The operands of a sum or a product, and otherwise the expression alone.
Exprs terms_of(const Expr& expr);
Exprs factors_of(const Expr& expr);
// A power's two parts, and otherwise the expression and 1.
Expr base_of(const Expr& expr);
Expr exponent_of(const Expr& expr);
// The number that a product starts with, or 1.
Quantity coefficient_of(const Expr& expr);

// Whether it is written with a minus sign in front of it, or of all its terms.
bool has_minus(const Expr& expr);

// A product or a sum, parted into what lacks all of `held` and the rest. A power such as e^(μ − x) is parted too.
struct Parted {
  Expr without;
  Expr with;
};
Parted part_factors(const Expr& expr, const Exprs& held);
Parted part_terms(const Expr& expr, const Exprs& held);

// The same kind of node, over changed operands.
Expr map_operands(const Expr& expr, const std::function<Expr(const Expr&)>& change);
// Puts `to` for each whole `from`. A power of a letter, such as σ², is also found in σ and σ⁴.
Expr substitute(const Expr& expr, const Expr& from, const Expr& to);
// The distinct subexpressions that pass, without looking inside those.
Exprs find_all(const Expr& expr, const std::function<bool(const Expr&)>& passes);

// A parsed formula as a tree. A variable named x is the observation.
Expr tree_of(const Formula& formula);
// Shorthand for a formula in x, the sample and these letters: tree_of("λ e^(-λx)", {"λ"}).
Expr tree_of(std::string_view text, std::vector<std::string> letters = {});

}  // namespace bayeskit::algebra
