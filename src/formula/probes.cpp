#include "formula/probes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/simplify.hpp"
#include "numeric/random.hpp"

namespace bayeskit::algebra {
namespace {

constexpr std::size_t sign_probes = 200;
constexpr double sign_reach = 1e6;

// 1 or −1, and 0 where it has both signs or cannot be worked out.
int sign_throughout(const Statement& statement, const Expr& expr) {
  Random random(2);
  bool is_ever_positive = false;
  bool is_ever_negative = false;
  for (const Values& probe : probes_of(statement, {}, sign_probes, sign_reach)) {
    // Such as p + q > 1, where a table has p(1 − p − q).
    const auto is_impossible = [&](const Statement::Piece& row) { return evaluate(row.density, probe) < 0; };
    if (statement.is_table() && std::ranges::any_of(statement.pieces, is_impossible)) continue;
    const double x = point_within(evaluate(statement.pieces.front().lower, probe),
                                  evaluate(statement.pieces.back().upper, probe), random.uniform(), sign_reach);
    const double value = evaluate(expr, probe, x);
    is_ever_positive = is_ever_positive || value > 0;
    is_ever_negative = is_ever_negative || value < 0;
    if (is_ever_positive && is_ever_negative) break;
  }
  return static_cast<int>(is_ever_positive) - static_cast<int>(is_ever_negative);
}

}  // namespace

double point_within(double lower, double upper, double share, double reach) {
  if (std::isnan(lower) || std::isnan(upper)) return NAN;
  const double odds = std::pow(reach, 2 * share - 1);
  if (std::isfinite(upper - lower)) return std::lerp(lower, upper, odds / (1 + odds));
  return std::isfinite(lower) ? lower + odds : std::isfinite(upper) ? upper - 1 / odds : odds - 1 / odds;
}

std::vector<Values> probes_of(const Statement& statement, const Values& values, std::size_t count, double reach) {
  Random random(1);
  std::vector<Values> probes;
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<double> point;
    for (const Statement::Parameter& parameter : statement.parameters) {
      // The first parameter sweeps its range, so that a lone one leaves no gap.
      const double share =
          point.empty() ? (static_cast<double>(i) + 0.4) / static_cast<double>(count) : random.uniform();
      point.push_back(point_within(evaluate(parameter.lower, values), evaluate(parameter.upper, values), share, reach));
    }
    Values probe = statement.at(values, point);
    const auto is_empty = [&](const Statement::Piece& piece) {
      return evaluate(piece.lower, probe) > evaluate(piece.upper, probe);
    };
    if (std::ranges::none_of(statement.pieces, is_empty)) probes.push_back(std::move(probe));
  }
  return probes;
}

Expr with_known_signs(const Statement& statement, const Expr& expr) {
  if (!expr.has(Kind::abs)) return expr;
  Expr inner = map_operands(expr, [&](const Expr& operand) { return with_known_signs(statement, operand); });
  if (!expr.is(Kind::abs) || !inner.is(Kind::abs)) return inner;
  const int sign = sign_throughout(statement, inner[0]);
  return sign == 0 ? inner : sign > 0 ? inner[0] : multiply_out(-inner[0]);
}

Expr logarithm_of(const Statement& statement, const Expr& expr) {
  return with_known_signs(statement, expand_logs(log(expr)));
}

}  // namespace bayeskit::algebra
