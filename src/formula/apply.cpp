#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "formula/values.hpp"

// The rules that keep an expression in its plain form.
namespace bayeskit::algebra {
namespace {

Expr without_coefficient(const Expr& term) {
  if (term.is(Kind::number)) return 1;
  if (!term.is(Kind::multiply) || !term[0].is(Kind::number)) return term;
  return term.operands().size() == 2 ? term[1] : Expr(Kind::multiply, {std::from_range, term.operands().subspan(1)});
}

using Multiples = std::vector<std::pair<Expr, Quantity>>;

// A whole multiple of a sum is opened, while (a + b)/2 stays together.
void add_term(Multiples& terms, const Expr& term, const Quantity& times) {
  const Quantity coefficient = coefficient_of(term) * times;
  const Expr rest = without_coefficient(term);
  if (rest.is(Kind::add) && coefficient.is_integer()) {
    for (const Expr& inner : rest.operands()) add_term(terms, inner, coefficient);
  } else if (const auto like = std::ranges::find(terms, rest, &Multiples::value_type::first); like != terms.end()) {
    like->second += coefficient;
  } else {
    terms.emplace_back(rest, coefficient);
  }
}

Expr add(Exprs operands) {
  std::erase(operands, 0);
  if (operands.size() <= 1) return operands.empty() ? 0 : operands[0];
  Multiples terms;
  for (const Expr& operand : operands) add_term(terms, operand, 1);
  Exprs kept;
  for (const auto& [rest, coefficient] : terms) {
    if (coefficient.sign() != 0 || std::isnan(coefficient.value()))
      kept.push_back(coefficient == 1 && !rest.is(Kind::number) ? rest : coefficient * rest);
    if (!kept.empty() && kept.back().is_infinite()) return kept.back();
  }
  // Halves of a sum may have joined into a whole.
  if (kept.size() <= 1 || std::ranges::any_of(kept, [](const Expr& term) { return term.is(Kind::add); })) {
    return add(std::move(kept));
  }
  return {Kind::add, std::move(kept)};
}

Expr multiply(const Exprs& operands) {
  Quantity coefficient = 1;
  Exprs factors;
  factors.reserve(operands.size() + 3);
  for (const Expr& operand : operands) {
    for (const Expr& factor : operand.is(Kind::multiply) ? operand.operands() : std::span(&operand, 1)) {
      if (const Quantity* number = factor.number()) {
        coefficient *= *number;
      } else if (factor.is(Kind::add) && has_minus(factor)) {
        coefficient = -coefficient;
        factors.push_back(map_operands(factor, [](const Expr& term) { return -term; }));
      } else {
        factors.push_back(factor);
      }
    }
  }
  if (coefficient == 0) return 0;
  for (auto factor = factors.begin(); factor != factors.end(); ++factor) {
    const auto like = std::ranges::find(factors.begin(), factor, base_of(*factor), base_of);
    if (like == factor) continue;
    *like = pow(base_of(*like), exponent_of(*like) + exponent_of(*factor));
    *factor = coefficient;
    return multiply(factors);
  }
  if (coefficient != 1 || factors.empty()) factors.insert(factors.begin(), coefficient);
  return factors.size() == 1 ? factors[0] : Expr(Kind::multiply, std::move(factors));
}

// By prime factors, each with what is left of its exponent above a whole number: √12 is 2·3^½, and 1/√2 is ½·2^½.
Expr root_of_whole(Quantity whole, const Quantity& exponent) {
  Exprs factors;
  const auto take = [&](const Quantity& prime, int times) {
    const Quantity all = exponent * times;
    factors.emplace_back(pow(prime, floor(all)));
    if (!all.is_integer()) factors.emplace_back(Kind::power, Exprs{prime, all - floor(all)});
  };
  for (int prime = 2; prime < 1000 && whole >= prime * prime; ++prime) {
    int times = 0;
    for (; (whole / prime).is_integer(); ++times) whole /= prime;
    if (times > 0) take(prime, times);
  }
  if (const Quantity root = sqrt(whole); whole != 1) take(root.is_exact() ? root : whole, root.is_exact() ? 2 : 1);
  return multiply(factors);
}

Expr power_of_number(const Quantity& base, const Expr& exponent) {
  const Quantity* power = exponent.number();
  if (base == 0 && base.is_exact() && (power == nullptr || power->sign() > 0)) return 0;
  if (power == nullptr) {
    const bool is_reciprocal = base.is_exact() && base.numerator() == 1;
    return {Kind::power, {is_reciprocal ? base.denominator() : base, is_reciprocal ? -exponent : exponent}};
  }
  if (power->is_integer() || !base.is_exact() || !power->is_exact() || base.sign() <= 0) return pow(base, *power);
  return root_of_whole(base.numerator(), *power) * root_of_whole(base.denominator(), -*power);
}

Expr power_of_product(const Expr& base, const Expr& exponent) {
  Exprs factors = factors_of(base);
  // A logarithm is as often negative as not, so beside a sum nothing says which of them has the sign.
  const auto is_sum = [](const Expr& factor) { return base_of(factor).is(Kind::add); };
  const auto is_logarithm = [&](const Expr& factor) { return !is_sum(factor) && factor.has(Kind::log); };
  if (!exponent.is_whole() && std::ranges::any_of(factors, is_sum) && std::ranges::any_of(factors, is_logarithm)) {
    return {Kind::power, {base, exponent}};
  }
  std::optional<Expr> negated;
  // A root must not take a minus sign alone, so that goes into a factor that can be negative.
  if (!exponent.is_whole() && has_minus(base)) {
    auto signed_factor = std::ranges::find_if(factors, [](const Expr& factor) {
      return (base_of(factor).is(Kind::add) || base_of(factor).has(Kind::log)) &&
             abs(coefficient_of(exponent_of(factor))) == 1 && exponent_of(factor).is_whole();
    });
    if (signed_factor == factors.end()) return {Kind::power, {base, exponent}};
    Exprs opposite;
    for (const Expr& term : terms_of(base_of(*signed_factor))) opposite.push_back(-term);
    const Expr power = exponent_of(*signed_factor) * exponent;
    negated = opposite.size() > 1 ? pow(add(opposite), power) : Expr(Kind::power, {opposite[0], power});
    factors.erase(signed_factor);
    factors[0] = -factors[0];
  }
  for (Expr& factor : factors) factor = pow(factor, exponent);
  factors.push_back(negated.value_or(1));
  return multiply(factors);
}

// e^(a ln b + c) is b^a e^c.
Expr exponential(const Expr& e, const Expr& exponent) {
  if (exponent.is(Kind::number) && !exponent.number()->is_exact()) return exp(*exponent.number());
  for (const Expr& term : terms_of(exponent)) {
    for (const Expr& factor : factors_of(term)) {
      if (!factor.is(Kind::log) || (term / factor).has(Kind::log)) continue;
      return pow(factor[0], term / factor) * pow(e, exponent - term);
    }
  }
  return {Kind::power, {e, exponent}};
}

bool is_even(const Expr& expr) { return expr.is_whole() && (*expr.number() / 2).is_integer(); }

Expr power(const Expr& base, const Expr& exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (exponent == 1) return base;
  if (base.is(Kind::number)) return power_of_number(*base.number(), exponent);
  if (base.is(Kind::e)) return exponential(base, exponent);
  if (base.is(Kind::multiply)) return power_of_product(base, exponent);
  if (base.is(Kind::abs) && is_even(exponent)) return pow(base[0], exponent);
  if (base.is(Kind::sign) && is_even(exponent)) return 1;
  if (!base.is(Kind::power)) return {Kind::power, {base, exponent}};
  const bool loses_sign = is_even(base[1]) && !exponent.is_whole() &&
                          (base[0].is(Kind::add) || base[0].has(Kind::log) || base[0].has(observation()));
  return pow(loses_sign ? apply(Kind::abs, {base[0]}) : base[0], base[1] * exponent);
}

// A letter that divides is taken for a scale, as in |x/σ|.
bool is_plainly_positive(const Expr& factor) {
  const Expr base = base_of(factor);
  return base.is(Kind::e) || base.is(Kind::pi) || base.is(Kind::size) || base.is(Kind::abs) ||
         is_even(exponent_of(factor)) || (base.is(Kind::symbol) && has_minus(exponent_of(factor)));
}

Expr absolute(const Expr& operand) {
  if (operand.is_constant()) return evaluate(operand) < 0 ? -operand : operand;
  Exprs outside{abs(coefficient_of(operand))};
  Exprs inside;
  for (const Expr& factor : factors_of(without_coefficient(operand))) {
    (is_plainly_positive(factor) ? outside : inside).push_back(factor);
  }
  if (!inside.empty()) outside.emplace_back(Kind::abs, Exprs{multiply(inside)});
  return multiply(outside);
}

// Of small whole numbers and their halves.
std::optional<Expr> exact_gamma(const Expr& operand) {
  const Quantity* number = operand.number();
  if (number == nullptr || !(*number * 2).is_integer() || *number <= 0 || *number > 100) return {};
  Expr result = number->is_integer() ? 1 : sqrt(pi());
  for (Quantity factor = *number - 1; factor > 0; factor -= 1) result = result * factor;
  return result;
}

Expr aggregate(Kind kind, const Expr& of_x) {
  const Expr x = observation();
  const Expr n = sample_size();
  if (!of_x.has(x)) return kind == Kind::sum ? n * of_x : kind == Kind::product ? pow(of_x, n) : of_x;
  if (kind != Kind::sum && kind != Kind::product) return {kind, {of_x}};
  const auto again = [kind](const Expr& part) { return aggregate(kind, part); };
  if (kind == Kind::product) {
    if (of_x.is(Kind::multiply)) return map_operands(of_x, again);
    if (of_x.is(Kind::power) && !of_x[0].has(x)) return pow(of_x[0], sum(of_x[1]));
    if (of_x.is(Kind::power) && !of_x[1].has(x) && (!of_x[1].is_whole() || has_minus(of_x[1]))) {
      return pow(again(of_x[0]), of_x[1]);
    }
    return {kind, {of_x}};
  }
  if (of_x.is(Kind::add)) return map_operands(of_x, again);
  const auto [constant, rest] = part_factors(of_x, {x});
  return constant == 1 ? Expr(kind, {of_x}) : constant * again(rest);
}

// Of a node whose operands are in plain form, where that has a plainer one.
std::optional<Expr> function_value(const Expr& node) {
  const Expr& first = node[0];
  switch (node.kind()) {
    case Kind::log:
      if (first == 1) return 0;
      return base_of(first).is(Kind::e) ? std::optional(exponent_of(first)) : std::nullopt;
    case Kind::gamma:
      return exact_gamma(first);
    case Kind::factorial:
      return exact_gamma(first + 1);
    case Kind::choose: {
      if (node[1] == 0 || node[1] == first) return 1;
      const auto all = exact_gamma(first + 1), some = exact_gamma(node[1] + 1), rest = exact_gamma(first - node[1] + 1);
      return all && some && rest ? std::optional(*all / *some / *rest) : std::nullopt;
    }
    case Kind::min:
    case Kind::max:
      if (!node.is_constant() && first != node[1]) return {};
      return (evaluate(first) < evaluate(node[1])) == node.is(Kind::min) ? first : node[1];
    case Kind::sign:
    case Kind::within:
      return node.is_constant() ? std::optional(Expr(Quantity::decimal(evaluate(node)))) : std::nullopt;
    default:
      return {};
  }
}

}  // namespace

Expr apply(Kind kind, Exprs operands) {
  if (kind == Kind::add) return add(std::move(operands));
  if (kind == Kind::multiply) return multiply(operands);
  if (kind == Kind::power) return power(operands[0], operands[1]);
  if (kind == Kind::abs) return absolute(operands[0]);
  if (kind >= Kind::sum && kind <= Kind::median) return aggregate(kind, operands[0]);
  const Expr node(kind, std::move(operands));
  if (auto value = function_value(node)) return *value;
  const bool is_decimal = node.operands().size() == 1 && node[0].is(Kind::number) && !node[0].number()->is_exact();
  return is_decimal ? Quantity::approximate(evaluate(node)) : node;
}

}  // namespace bayeskit::algebra
