#include "formula/simplify.hpp"

#include <algorithm>
#include <utility>

#include "formula/memo.hpp"
#include "formula/print.hpp"

namespace bayeskit::algebra {
namespace {

// In characters that take up room. A form without Γ is worth a few more.
std::ptrdiff_t length_of(const Expr& expr) {
  const std::string text = print(expr).text;
  const std::ptrdiff_t obscurity = expr.has(Kind::gamma) ? 8 : 0;
  return obscurity +
         std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80 && byte != ' ' && byte != '\xCC'; });
}

bool is_nearly_as_short(const Expr& form, const Expr& best) {
  return form == best || length_of(form) <= length_of(best) + 3;
}

// A difference that is a factor an odd number of times, and so can be turned round to change the product's sign.
bool can_turn(const Expr& factor) {
  const Expr exponent = exponent_of(factor);
  return base_of(factor).is(Kind::add) && exponent.is_whole() && !(*exponent.number() / 2).is_integer() &&
         std::ranges::any_of(base_of(factor).operands(), has_minus);
}

Expr turned(const Expr& factor) { return -pow(multiply_out(-base_of(factor)), exponent_of(factor)); }

Expr without_leading_minus(const Expr& product) {
  if (!product.is(Kind::multiply) || !has_minus(product)) return product;
  Exprs forms;
  for (const Expr& factor : product.operands()) {
    if (can_turn(factor)) forms.push_back(product / factor * turned(factor));
  }
  return forms.empty() ? product : shortest(forms);
}

Expr denominator_of(const Expr& product) {
  Expr below = coefficient_of(product).denominator();
  for (const Expr& factor : factors_of(product)) {
    if (has_minus(exponent_of(factor))) below = below / factor;
  }
  return below;
}

// Whether a sum in its numerator is multiplied by more than a number.
bool is_in_factors(const Expr& product) {
  Exprs above = factors_of(product);
  std::erase_if(above, [](const Expr& factor) { return factor.is(Kind::number) || has_minus(exponent_of(factor)); });
  return above.size() > 1 && std::ranges::contains(above, Kind::add, &Expr::kind);
}

// Simplifies what stands inside functions, exponents and roots.
Expr simplify_inside(const Expr& expr) {
  if (expr.is(Kind::add) || expr.is(Kind::multiply) || (expr.is(Kind::power) && expr[1].is_whole())) {
    return map_operands(expr, simplify_inside);
  }
  if (!expr.is(Kind::power)) return expr.is_aggregate() ? expr : map_operands(expr, simplify);
  const Expr exponent = simplify(expr[1]);
  const Expr base = simplify(expr[0]);
  return shortest({pow(base, exponent), pow(without_leading_minus(factorise(base)), exponent)});
}

Expr with_sums_for_means(const Expr& expr) {
  const Expr inner = map_operands(expr, with_sums_for_means);
  return inner.is(Kind::mean) ? sum(inner[0]) / sample_size() : inner;
}

// Under another Σ, as in Σ(x − x̄)², the mean is always the plainer.
Expr with_inner_means(const Expr& expr, const Expr& mean) {
  if (expr.is_aggregate()) return apply(expr.kind(), {substitute(expr[0], sum(observation()), sample_size() * mean)});
  return map_operands(expr, [&](const Expr& operand) { return with_inner_means(operand, mean); });
}

Expr shortest_form_of(const Expr& expr) {
  const Expr plain = simplify_inside(expr);
  Exprs forms;
  try {
    const Expr product = factorise(plain);
    forms.push_back(without_leading_minus(product));
    if (const Expr reduced = reduce_gammas(plain); reduced != plain) {
      forms.push_back(without_leading_minus(factorise(reduced)));
    }
    if (plain.is(Kind::add))
      forms.push_back(map_operands(plain, [](const Expr& term) { return without_leading_minus(factorise(term)); }));
    const Expr below = denominator_of(product);
    forms.push_back(multiply_out(product * below) / below);
    forms.push_back(multiply_out(product));
  } catch (const Error&) {
    // A form that is too large to build would not have been the shortest.
    forms.push_back(plain);
  }
  forms.push_back(plain);
  const Expr best = shortest(forms);
  // p(1 − p) says more than p − p², though it is longer.
  return is_in_factors(forms[0]) && is_nearly_as_short(forms[0], best) ? forms[0] : best;
}

}  // namespace

// Printing is slow, and most forms repeat an earlier one.
Expr shortest(const Exprs& forms) {
  auto best = forms.begin();
  std::ptrdiff_t least = 0;
  for (auto form = best + 1; form != forms.end(); ++form) {
    if (std::ranges::contains(forms.begin(), form, *form)) continue;
    if (least == 0) least = length_of(*best);
    const std::ptrdiff_t length = length_of(*form);
    if (length >= least) continue;
    least = length;
    best = form;
  }
  return *best;
}

Expr simplify(const Expr& expr) {
  thread_local Memo<Expr> memo;
  return expr.operands().empty() ? expr : memo.recall(expr, [&] { return shortest_form_of(expr); });
}

Expr simplify_estimator(const Expr& expr, const Values& values) {
  const Expr x = observation(), n = sample_size(), mean = apply(Kind::mean, {x});
  const Expr in_sums = with_inner_means(with_sums_for_means(expr), mean);
  const Expr in_means = substitute(in_sums, sum(x), n * mean);
  const Expr in_scatter = substitute(in_means, sum(x * x), sum(pow(x - mean, 2)) + n * mean * mean);
  Expr best = simplify(in_sums);
  if (in_means != in_sums) best = shortest({best, simplify(in_means)});
  // The scatter is preferred wherever the squared mean cancels, though it is no shorter.
  if (in_scatter != in_means) {
    if (const Expr centred = simplify(in_scatter); is_nearly_as_short(centred, best)) best = centred;
  }
  if (!best.is(Kind::multiply)) return best;
  const Expr positive = map_operands(best, [&](const Expr& factor) {
    return can_turn(factor) && evaluate(base_of(factor), values) < 0 ? turned(factor) : factor;
  });
  return has_minus(positive) && !has_minus(best) ? best : positive;
}

}  // namespace bayeskit::algebra
