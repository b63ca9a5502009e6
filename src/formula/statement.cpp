#include "formula/statement.hpp"

#include <algorithm>
#include <utility>

#include "formula/simplify.hpp"

namespace bayeskit::algebra {
namespace {

// Brings n into each sum that it makes shorter.
Expr with_size_for_counts(const Expr& expr, const Expr& total) {
  const Expr inner = map_operands(expr, [&](const Expr& operand) { return with_size_for_counts(operand, total); });
  Expr best = inner;
  for (const Expr& count : terms_of(total)) {
    if (!inner.is(Kind::add) || !count.is(Kind::symbol)) continue;
    const Expr other = multiply_out(substitute(inner, count, sample_size() - total + count));
    if (other.weight() < best.weight()) best = other;
  }
  return best;
}

}  // namespace

Exprs Statement::unknowns() const {
  Exprs symbols;
  for (const Parameter& parameter : parameters) symbols.push_back(parameter.symbol);
  return symbols;
}

Exprs Statement::letters() const {
  Exprs symbols = unknowns();
  for (Expr& each : symbols) each = base_of(each);
  return symbols;
}

bool Statement::is_table() const {
  return std::ranges::all_of(pieces, [](const Piece& piece) { return piece.lower == piece.upper; });
}

bool Statement::has_fixed_pieces() const {
  return std::ranges::none_of(std::span(pieces).subspan(1),
                              [&](const Piece& piece) { return piece.lower.has_any(letters()); });
}

bool Statement::has_fixed_support() const {
  return has_fixed_pieces() && !pieces.front().lower.has_any(letters()) && !pieces.back().upper.has_any(letters());
}

Expr Statement::indicator(const Piece& piece) const {
  if (piece.lower == piece.upper) return apply(Kind::within, {observation(), piece.lower, piece.upper});
  return apply(Kind::within, {observation(), &piece == &pieces.front() ? -infinity() : piece.lower,
                              &piece == &pieces.back() ? infinity() : piece.upper});
}

Expr Statement::sized(const Expr& expr) const {
  if (!size) return expr;
  if (expr.is(Kind::size)) return *size;
  if (*size == 1 && expr.is_aggregate()) return substitute(sized(expr[0]), observation(), symbol(variable));
  return map_operands(expr, [this](const Expr& operand) { return sized(operand); });
}

Expr Statement::expectation(const Expr& of_x) const {
  Exprs parts;
  for (const Piece& piece : pieces) {
    Expr body = of_x * piece.density;
    for (const Piece& other : pieces) body = substitute(body, indicator(other), &other == &piece ? 1 : 0);
    if (piece.lower == piece.upper) {
      parts.push_back(substitute(body, observation(), piece.lower));
    } else if (body != 0) {
      // A whole number at which two pieces meet belongs to the later.
      const bool is_shared = is_discrete && &piece != &pieces.back() && (&piece + 1)->lower == piece.upper;
      parts.push_back(
          apply(is_discrete ? Kind::series : Kind::integral, {body, piece.lower, piece.upper - (is_shared ? 1 : 0)}));
    }
  }
  return apply(Kind::add, std::move(parts));
}

Values Statement::at(Values values, std::span<const double> point) const {
  for (std::size_t i = 0; i < point.size(); ++i) {
    values.known.push_back({parameters[i].symbol, Quantity::approximate(point[i])});
  }
  return values;
}

Expr Statement::tidy(const Expr& estimator, const Values& values) const {
  Expr total;
  for (const Piece& piece : pieces) total = total + piece.count.value_or(sample_size());
  const Expr plain = simplify_estimator(estimator, values);
  Expr counted = total == sample_size() ? plain : with_size_for_counts(plain, total);
  if (counted != plain) counted = simplify_estimator(counted, values);
  return size ? simplify(sized(counted)) : counted;
}

}  // namespace bayeskit::algebra
