#include <cmath>
#include <utility>

#include "formula/calculus.hpp"

namespace bayeskit::algebra {
namespace {

Expr log_factorial(const Expr& operand) { return log(apply(Kind::factorial, {operand})); }

// Of a function of one operand, with respect to that operand.
Expr outer_derivative(const Expr& function) {
  const Expr& operand = function[0];
  switch (function.kind()) {
    case Kind::log:
      return 1 / operand;
    case Kind::abs:
      return apply(Kind::sign, {operand});
    case Kind::sign:
      return 0;
    case Kind::factorial:
      return function * apply(Kind::digamma, {operand + 1});
    case Kind::gamma:
      return function * apply(Kind::digamma, {operand});
    case Kind::digamma:
      return apply(Kind::trigamma, {operand});
    case Kind::normal:
      return exp(-operand * operand / 2) / sqrt(2 * pi());
    default:
      return Quantity::approximate(NAN);
  }
}

}  // namespace

Expr differentiate(const Expr& expr, const Expr& unknown) {
  if (unknown.is(Kind::power)) {
    Exprs terms = terms_of(differentiate(expr, unknown[0]));
    for (Expr& term : terms) term = term / differentiate(unknown, unknown[0]);
    return apply(Kind::add, std::move(terms));
  }
  if (expr == unknown) return 1;
  if (!expr.has(unknown)) return 0;
  const auto slope = [&](const Expr& part) { return differentiate(part, unknown); };
  switch (expr.kind()) {
    case Kind::add:
    case Kind::sum:
    case Kind::mean:
      return map_operands(expr, slope);
    case Kind::multiply: {
      Exprs terms;
      for (std::size_t i = 0; i < expr.operands().size(); ++i) {
        Exprs factors = factors_of(expr);
        factors[i] = slope(factors[i]);
        terms.push_back(apply(Kind::multiply, std::move(factors)));
      }
      return apply(Kind::add, std::move(terms));
    }
    case Kind::power: {
      const Expr by_base = expr[1] * pow(expr[0], expr[1] - 1) * slope(expr[0]);
      return expr[1].has(unknown) ? by_base + expr * log(expr[0]) * slope(expr[1]) : by_base;
    }
    case Kind::product:
      return expr * sum(slope(expr[0]) / expr[0]);
    case Kind::choose:
      return expr * slope(log_factorial(expr[0]) - log_factorial(expr[1]) - log_factorial(expr[0] - expr[1]));
    case Kind::min:
    case Kind::max:
      return slope(expr[0] + expr[1] + (expr.is(Kind::max) ? 1 : -1) * apply(Kind::abs, {expr[0] - expr[1]})) / 2;
    case Kind::within:
      return 0;
    case Kind::integral: {
      const auto at_end = [&](const Expr& end) {
        return end.has(unknown) ? substitute(expr[0], observation(), end) * slope(end) : 0;
      };
      const bool is_inside = !unknown.is(Kind::observation) && expr[0].has(unknown);
      return (is_inside ? apply(Kind::integral, {slope(expr[0]), expr[1], expr[2]}) : 0) + at_end(expr[2]) -
             at_end(expr[1]);
    }
    default:
      return outer_derivative(expr) * slope(expr[0]);
  }
}

}  // namespace bayeskit::algebra
