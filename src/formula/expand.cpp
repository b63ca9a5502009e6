#include <algorithm>
#include <utility>

#include "formula/simplify.hpp"
#include "formula/spelling.hpp"

namespace bayeskit::algebra {
namespace {

constexpr int highest_degree = 12;
constexpr std::size_t most_products = 600;

Expr distribute(const Expr& left, const Expr& right) {
  const Exprs ones = terms_of(left), others = terms_of(right);
  if (ones.size() * others.size() > most_products) {
    formula::fail_as_too_large(0, {"it has too many terms", "项数过多"});
  }
  Exprs terms;
  for (const Expr& one : ones) {
    for (const Expr& other : others) {
      const Expr term = one * other;
      // Two roots of a sum may have joined into that sum.
      const auto is_sum = [](const Expr& factor) { return factor.is(Kind::add); };
      terms.push_back(std::ranges::any_of(term.operands(), is_sum) && term.is(Kind::multiply) ? multiply_out(term)
                                                                                              : term);
    }
  }
  return apply(Kind::add, std::move(terms));
}

// The exponent if it is a small whole number, and otherwise −1.
int degree_of(const Expr& exponent) {
  const bool is_small = exponent.is_whole() && *exponent.number() >= 0 && *exponent.number() <= highest_degree;
  return is_small ? static_cast<int>(exponent.number()->value()) : -1;
}

Expr log_of(const Expr& operand) {
  if (operand.is(Kind::power)) {
    const bool is_even = operand[1].is_whole() && (*operand[1].number() / 2).is_integer();
    const bool loses_sign = is_even && operand[0].has(observation());
    return operand[1] * log_of(loses_sign ? apply(Kind::abs, {operand[0]}) : operand[0]);
  }
  if (operand.is(Kind::product)) return sum(log_of(operand[0]));
  if (operand.is(Kind::number) && operand.number()->is_exact() && operand.number()->numerator() == 1) {
    return -log(Expr(operand.number()->denominator()));
  }
  if (!operand.is(Kind::multiply)) return log(operand);
  Exprs factors = factors_of(operand);
  // A minus sign stays with the factor that is most likely to be negative.
  if (has_minus(operand)) {
    const auto is_signed = [](const Expr& factor) { return factor.is(Kind::log) || factor.is(Kind::add); };
    auto negative = std::ranges::find_if(factors, is_signed);
    if (negative == factors.end()) return log(operand);
    const Expr own = log(multiply_out(-*negative));
    return log_of(-operand / *negative) + own;
  }
  for (Expr& factor : factors) factor = log_of(factor);
  return apply(Kind::add, std::move(factors));
}

}  // namespace

Expr multiply_out(const Expr& expr) {
  if (expr.is(Kind::add)) return map_operands(expr, multiply_out);
  if (!expr.has(Kind::add)) return expr;
  Expr result = 1;
  if (expr.is(Kind::multiply)) {
    for (const Expr& factor : expr.operands()) result = distribute(result, multiply_out(factor));
    return result;
  }
  if (!expr.is(Kind::power) || !expr[0].is(Kind::add) || degree_of(expr[1]) < 0) return expr;
  const Expr base = multiply_out(expr[0]);
  for (int times = degree_of(expr[1]); times > 0; --times) result = distribute(result, base);
  return result;
}

Expr expand(const Expr& expr) {
  if (expr.is(Kind::sum)) return multiply_out(sum(expand(expr[0])));
  const bool is_arithmetic = expr.is(Kind::add) || expr.is(Kind::multiply) || expr.is(Kind::power);
  return is_arithmetic ? multiply_out(map_operands(expr, expand)) : expr;
}

Expr expand_logs(const Expr& expr) {
  return expr.is(Kind::log) ? log_of(expand_logs(expr[0])) : map_operands(expr, expand_logs);
}

std::vector<Parted> like_terms(const Expr& expr, const Exprs& letters) {
  std::vector<Parted> groups;
  for (const Expr& term : terms_of(expr)) {
    const Parted parted = part_factors(term, letters);
    const auto like = std::ranges::find(groups, parted.with, &Parted::with);
    if (like == groups.end()) {
      groups.push_back(parted);
    } else {
      like->without = like->without + parted.without;
    }
  }
  return groups;
}

Expr collect(const Expr& expr, const Exprs& letters) {
  Exprs terms;
  for (const auto& [multiple, part] : like_terms(expr, letters)) terms.push_back(multiple * part);
  return apply(Kind::add, std::move(terms));
}

std::optional<Exprs> coefficients_of(const Expr& expr, const Expr& unknown) {
  Exprs coefficients(1);
  for (const Expr& term : terms_of(multiply_out(expr))) {
    const auto [coefficient, part] = part_factors(term, {unknown});
    const int degree = part == 1 ? 0 : base_of(part) == unknown ? degree_of(exponent_of(part)) : -1;
    if (degree < 0) return {};
    const auto place = static_cast<std::size_t>(degree);
    coefficients.resize(std::max(coefficients.size(), place + 1));
    coefficients[place] = coefficients[place] + coefficient;
  }
  return coefficients;
}

}  // namespace bayeskit::algebra
