#include <algorithm>
#include <array>
#include <utility>

#include "formula/calculus.hpp"
#include "formula/memo.hpp"
#include "formula/simplify.hpp"

namespace bayeskit::algebra {
namespace {

constexpr int deepest = 4;

Roots solve_at(const Expr& expr, const Expr& unknown, int depth);

// Brings the unknown out of every Σ that will let it go.
Expr open_sums(const Expr& expr, const Expr& unknown) {
  if (!expr.has(unknown)) return expr;
  if (expr.is(Kind::sum)) return expand(expr);
  return map_operands(expr, [&](const Expr& operand) { return open_sums(operand, unknown); });
}

// The unknowns at which a function of it has this value.
Exprs undo(const Expr& function, const Expr& value, const Expr& unknown, int depth) {
  if (function == unknown) return {value};
  const auto where = [&](const Expr& inner, const Expr& wanted) {
    return inner == unknown ? Exprs{wanted} : solve_at(inner - wanted, unknown, depth + 1).roots;
  };
  if (function.is(Kind::log)) return where(function[0], exp(value));
  if (!function.is(Kind::power)) return {};
  if (!function[0].has(unknown)) return where(function[1], log(value) / log(function[0]));
  if (function[1].has(unknown)) return {};
  const Expr root = pow(simplify(value), 1 / function[1]);
  Exprs found = where(function[0], root);
  if (function[1].is_whole() && (*function[1].number() / 2).is_integer()) found.append_range(where(function[0], -root));
  return found;
}

Expr ratio_of(const Parted& above, const Parted& below) { return expand(above.with / below.with); }

Exprs roots_of_sum(const Expr& sum, const Expr& unknown, int depth) {
  const std::vector<Parted> groups = like_terms(multiply_out(sum), {unknown});
  if (groups.size() != 2 && groups.size() != 3) return {};
  // Seeks the order in which the groups are 1, u and u² times the first, for a u that is no reciprocal.
  std::vector<std::size_t> order{0, 1, 2};
  order.resize(groups.size());
  do {
    const Parted &low = groups[order[0]], &middle = groups[order[1]], &high = groups[order.back()];
    const Expr u = ratio_of(middle, low);
    if (has_minus(exponent_of(u))) continue;
    if (groups.size() == 2) return undo(u, -low.without / middle.without, unknown, depth);
    if (ratio_of(high, middle) != u) continue;
    const Expr &a = high.without, &b = middle.without, &c = low.without;
    const Expr root = sqrt(factorise(b * b - 4 * a * c));
    Exprs found = undo(u, (-b + root) / (2 * a), unknown, depth);
    found.append_range(undo(u, (-b - root) / (2 * a), unknown, depth));
    return found;
  } while (std::ranges::next_permutation(order).found);
  return {};
}

// A polynomial has its highest power first, with no minus sign.
Expr arranged(const Expr& sum, const Expr& unknown) {
  const auto coefficients = coefficients_of(sum, unknown);
  if (!coefficients) return sum;
  const int sign = has_minus(coefficients->back()) ? -1 : 1;
  Exprs terms;
  for (std::size_t degree = coefficients->size(); degree-- > 0;) {
    terms.push_back(multiply_out(sign * (*coefficients)[degree] * pow(unknown, degree)));
  }
  return collect(apply(Kind::add, std::move(terms)), {unknown});
}

Roots solve_at(const Expr& expr, const Expr& unknown, int depth) {
  if (depth > deepest) return {expr, {}};
  Roots result{1, {}};
  bool has_root_at_zero = false;
  for (const Expr& factor : factors_of(factorise(open_sums(expr, unknown)))) {
    const Expr base = base_of(factor);
    if (!base.has(unknown) || has_minus(exponent_of(factor))) continue;
    has_root_at_zero = has_root_at_zero || base == unknown;
    if (base == unknown) continue;
    result.equation = result.equation * arranged(base, unknown);
    result.roots.append_range(base.is(Kind::add) ? roots_of_sum(base, unknown, depth) : undo(base, 0, unknown, depth));
  }
  if (result.equation == 1) return has_root_at_zero ? Roots{unknown, {0}} : Roots{expr, {}};
  return result;
}

}  // namespace

Roots solve(const Expr& expr, const Expr& unknown) {
  thread_local Memo<Roots> memo;
  return memo.recall(Expr(Kind::power, {expr, unknown}), [&] {
    if (!unknown.is(Kind::power)) return solve_at(expr, unknown, 0);
    const Expr whole(Kind::symbol, {}, "#");
    Roots result = solve_at(substitute(expr, unknown, whole), whole, 0);
    result.equation = substitute(result.equation, whole, unknown);
    return result;
  });
}

}  // namespace bayeskit::algebra
