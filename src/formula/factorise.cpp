#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "formula/simplify.hpp"

namespace bayeskit::algebra {
namespace {

// The greatest number of which both are whole multiples, or 1 where that is no small fraction.
Quantity common_measure(const Quantity& one, const Quantity& other) {
  const Quantity denominator = one.denominator() * other.denominator();
  const double first = (one * denominator).value(), second = (other * denominator).value();
  if (!one.is_exact() || !other.is_exact() || std::abs(first) + std::abs(second) > 1e15) return 1;
  return std::gcd(static_cast<std::int64_t>(first), static_cast<std::int64_t>(second)) / denominator;
}

Expr exponent_in(const Expr& term, const Expr& base) {
  for (const Expr& factor : factors_of(term)) {
    if (!factor.is(Kind::number) && base_of(factor) == base) return exponent_of(factor);
  }
  return 0;
}

// The lower of two exponents. Where letters hide which that is, one that divides is taken, and else neither.
Expr lower_of(const Expr& one, const Expr& other) {
  if (one.is(Kind::number) && other.is(Kind::number)) return *one.number() < *other.number() ? one : other;
  const Expr gap = multiply_out(one - other);
  if (gap.is(Kind::number)) return has_minus(gap) ? one : other;
  return has_minus(one) ? one : has_minus(other) ? other : 0;
}

// What the terms share, over their least common denominator.
Expr common_factor(const Exprs& terms) {
  Quantity measure;
  Exprs bases;
  for (const Expr& term : terms) {
    measure = common_measure(measure, coefficient_of(term));
    for (const Expr& factor : factors_of(term)) {
      if (!factor.is(Kind::number) && !std::ranges::contains(bases, base_of(factor))) bases.push_back(base_of(factor));
    }
  }
  Exprs factors{std::ranges::all_of(terms, has_minus) ? -measure : measure};
  for (const Expr& base : bases) {
    Expr lowest = exponent_in(terms[0], base);
    for (const Expr& term : terms) lowest = lower_of(lowest, exponent_in(term, base));
    factors.push_back(pow(base, lowest));
  }
  return apply(Kind::multiply, std::move(factors));
}

// Long division in a letter whose highest power in the divisor has a single term.
std::optional<Expr> exact_quotient(const Expr& dividend, const Expr& divisor) {
  if (dividend == divisor) return 1;
  for (const Expr& term : divisor.operands()) {
    const Expr letter = base_of(factors_of(term).back());
    const auto below = letter.is(Kind::number) ? std::nullopt : coefficients_of(divisor, letter);
    if (!below || below->size() < 2 || below->back().is(Kind::add)) continue;
    auto rest = coefficients_of(dividend, letter);
    if (!rest) continue;
    Exprs quotient;
    for (; rest->size() >= below->size(); rest->pop_back()) {
      const std::size_t shift = rest->size() - below->size();
      const Expr times = multiply_out(rest->back() / below->back());
      for (std::size_t i = 0; i < below->size(); ++i) {
        (*rest)[shift + i] = (*rest)[shift + i] - multiply_out(times * (*below)[i]);
      }
      quotient.push_back(times * pow(letter, shift));
    }
    if (quotient.empty() || std::ranges::any_of(*rest, [](const Expr& left) { return left != 0; })) return {};
    return multiply_out(apply(Kind::add, std::move(quotient)));
  }
  return {};
}

// There is no search for factors beyond a trinomial's. The sums already met are tried, since those are what cancel.
class Factoriser {
 public:
  Expr run(const Expr& expr) {
    if (!expr.has(Kind::add)) return expr;
    if (expr.is(Kind::multiply)) return map_operands(expr, [this](const Expr& factor) { return run(factor); });
    if (expr.is(Kind::power) && expr[1].is_whole()) return pow(run(expr[0]), expr[1]);
    // Under any other power a sum must keep its sign, and the sums to come are turned to match it.
    if (expr.is(Kind::power) && expr[0].is(Kind::add)) remember(expr[0]);
    if (!expr.is(Kind::add)) return expr;
    Exprs terms;
    for (const Expr& term : expr.operands()) terms.push_back(run(term));
    const Expr common = common_factor(terms);
    for (Expr& term : terms) term = multiply_out(term / common);
    return common * split(apply(Kind::add, std::move(terms)));
  }

 private:
  void remember(const Expr& sum) {
    if (std::ranges::contains(sums_, sum)) return;
    sums_.insert(std::ranges::upper_bound(sums_, sum.weight(), {}, &Expr::weight), sum);
  }

  Expr split(const Expr& polynomial) {
    if (!polynomial.is(Kind::add)) return polynomial;
    const Expr common = common_factor(terms_of(polynomial));
    const Expr rest = map_operands(polynomial, [&](const Expr& term) { return term / common; });
    for (const Expr& known : Exprs(sums_)) {
      const auto quotient = exact_quotient(rest, known);
      if (quotient && quotient->weight() < 4 * rest.weight() && ++divisions_ < 1000) {
        return common * known * split(*quotient);
      }
    }
    if (!rest.is(Kind::add)) return common * rest;
    if (const auto factor = linear_factor(rest)) {
      const auto quotient = exact_quotient(rest, *factor);
      if (quotient && ++divisions_ < 1000) return common * split(*factor) * split(*quotient);
    }
    remember(rest);
    return common * rest;
  }

  // Of ax² + bx + c, where x is a letter and the discriminant is a plain square.
  static std::optional<Expr> linear_factor(const Expr& polynomial) {
    if (polynomial.operands().size() != 3) return {};
    for (const Expr& term : polynomial.operands()) {
      const Expr last = factors_of(term).back();
      const auto coefficients = exponent_of(last) == 2 ? coefficients_of(polynomial, last[0]) : std::nullopt;
      if (!coefficients || coefficients->size() != 3) continue;
      const Expr &c = (*coefficients)[0], &b = (*coefficients)[1], &a = (*coefficients)[2];
      const Expr discriminant = multiply_out(b * b - 4 * a * c);
      if (discriminant.is(Kind::add) || has_minus(discriminant)) continue;
      const Expr root = sqrt(discriminant);
      const auto is_plain = [](const Expr& factor) { return exponent_of(factor).is_whole() && !factor.has(Kind::abs); };
      if (!std::ranges::all_of(factors_of(root), is_plain) || !coefficient_of(root).is_exact()) continue;
      const Expr factor = 2 * a * last[0] + b - root;
      if (factor.is(Kind::add)) return multiply_out(factor / common_factor(terms_of(factor)));
    }
    return {};
  }

  Exprs sums_;  // the shortest first
  int divisions_ = 0;
};

Expr reduced_gamma(const Expr& operand) {
  const Expr whole = multiply_out(operand);
  Quantity shift;
  for (const Expr& term : terms_of(whole)) {
    if (term.is(Kind::number) && term.number()->is_exact()) shift = floor(*term.number());
  }
  if (whole.is_whole() || abs(shift) > 12) return apply(Kind::gamma, {whole});
  const Expr start = whole - shift;
  Expr result = apply(Kind::gamma, {start});
  for (int step = 0; step < shift; ++step) result = result * (start + step);
  for (int step = -1; step >= shift; --step) result = result / (start + step);
  return result;
}

}  // namespace

Expr factorise(const Expr& expr) {
  Factoriser factoriser;
  // A sum that is met late may divide one that was met early.
  return factoriser.run(factoriser.run(expr));
}

Expr reduce_gammas(const Expr& expr) {
  Expr inner = map_operands(expr, reduce_gammas);
  if (inner.is(Kind::gamma)) return reduced_gamma(inner[0]);
  if (inner.is(Kind::factorial)) return reduced_gamma(inner[0] + 1);
  if (!inner.is(Kind::choose)) return inner;
  return reduced_gamma(inner[0] + 1) / reduced_gamma(inner[1] + 1) / reduced_gamma(inner[0] - inner[1] + 1);
}

}  // namespace bayeskit::algebra
