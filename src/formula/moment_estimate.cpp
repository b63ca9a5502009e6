#include "formula/moment_estimate.hpp"

#include <algorithm>
#include <cmath>

#include "formula/calculus.hpp"
#include "formula/simplify.hpp"

namespace bayeskit::algebra {
namespace {

// An integral that is not worked out may hold a parameter and still not depend on it.
bool depends_on_parameters(const Expr& moment, const Statement& statement, const Values& at_point) {
  const double here = evaluate(moment, at_point);
  return std::ranges::any_of(statement.unknowns(), [&](const Expr& unknown) {
    const double moved = 1.01 * evaluate(unknown, at_point) + 1e-3;
    return moment.has(base_of(unknown)) &&
           !is_close(evaluate(moment, at_point.with(unknown, Quantity::approximate(moved))), here, 1e-9);
  });
}

// Each equation gives one unknown in terms of the later ones.
std::vector<std::optional<Expr>> eliminate(Exprs equations, const Exprs& unknowns, const Values& at_point) {
  std::vector<std::optional<Expr>> solutions(unknowns.size());
  for (const Expr& equation : equations) {
    std::optional<Expr> best;
    std::size_t solved = 0;
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
      if (solutions[i] || !equation.has(base_of(unknowns[i]))) continue;
      for (const Expr& root : solve(equation, unknowns[i]).roots) {
        if (!is_close(evaluate(root, at_point), evaluate(unknowns[i], at_point), 1e-6)) continue;
        if (best && best->weight() <= root.weight()) continue;
        best = root;
        solved = i;
      }
    }
    if (!best) break;
    for (Expr& other : equations) other = substitute(other, unknowns[solved], *best);
    for (auto& earlier : solutions) {
      if (earlier) earlier = substitute(*earlier, unknowns[solved], *best);
    }
    solutions[solved] = best;
  }
  return solutions;
}

}  // namespace

MomentEstimate match_moments(const Statement& statement, const Values& values, std::span<const double> point) {
  const std::size_t count = statement.parameters.size();
  MomentEstimate result{{}, {}, std::vector<std::optional<Expr>>(count)};
  if (point.size() != count) return result;
  if (statement.has_shares) {
    for (std::size_t i = 0; i < count; ++i) result.solutions[i] = *statement.pieces[i].count / sample_size();
    return result;
  }
  const Values at_point = statement.at(values, point);
  // The moment estimate of a whole number is seldom whole, and a sum cannot end there.
  std::vector<double> ordinary(point.begin(), point.end());
  for (std::size_t i = 0; i < count; ++i) {
    if (statement.parameters[i].is_whole) ordinary[i] = std::ceil(ordinary[i]);
  }
  try {
    Exprs equations;
    for (int order = 1; order <= 4 && equations.size() < count; ++order) {
      const Expr power = pow(observation(), order);
      const Expr definition = statement.expectation(power);
      const MomentEstimate::Match match{
          order, definition, simplify(integrate(definition, statement.at(values, ordinary))),
          statement.sized(order == 1 ? apply(Kind::mean, {power}) : sum(power) / sample_size())};
      const bool tells = depends_on_parameters(match.population, statement, at_point);
      (tells ? result.matches : result.passed_over).push_back(match);
      if (tells) equations.push_back(expand_logs(match.population) - match.sample);
    }
    const auto solutions = eliminate(equations, statement.unknowns(), at_point);
    for (std::size_t i = 0; i < count; ++i) {
      if (!solutions[i]) continue;
      const Expr plain = statement.tidy(*solutions[i], at_point);
      if (is_close(evaluate(plain, values), point[i], 1e-6) && !plain.has_any(statement.letters()))
        result.solutions[i] = plain;
    }
  } catch (const Error&) {
    return result;  // the algebra grew too large, so the estimate stays numerical
  }
  return result;
}

}  // namespace bayeskit::algebra
