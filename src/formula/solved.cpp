#include "formula/solved.hpp"

#include <algorithm>

#include "formula/calculus.hpp"
#include "formula/print.hpp"
#include "formula/simplify.hpp"

namespace bayeskit {
namespace {

bool has_decimal(const algebra::Expr& expr) {
  if (expr.number() != nullptr) return !expr.number()->is_exact();
  return std::ranges::any_of(expr.operands(), has_decimal);
}

}  // namespace

Solved settle(const Quantity& number, const std::optional<algebra::Expr>& formula, const algebra::Values& values) {
  if (number.is_exact() || !formula) return number;
  constexpr std::size_t longest = 60;  // bytes, past which a closed form tells less than the decimal
  algebra::Expr worked = simplify(with_values(*formula, values));
  if (!worked.is_constant() || !algebra::is_close(evaluate(worked), number.value())) return number;
  if (has_decimal(worked)) {
    // A sum of logarithms is worked out as a decimal, and may still come to something as short as 1/(2 ln 2).
    const auto guess = algebra::recognise(evaluate(worked));
    if (!guess || guess->number() != nullptr || !algebra::is_close(evaluate(*guess), evaluate(worked), 1e-14))
      return number;
    worked = *guess;
  }
  if (worked.number() != nullptr) return *worked.number();
  Solved solved = Quantity::approximate(evaluate(worked));
  if (print(worked).text.size() <= longest) solved.closed_form = worked;
  return solved;
}

}  // namespace bayeskit
