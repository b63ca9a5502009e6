#include "formula/maximum.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/argument.hpp"
#include "formula/calculus.hpp"
#include "formula/probes.hpp"
#include "formula/simplify.hpp"

namespace bayeskit::algebra {
namespace {

using Route = Maximum::Route;

Expr likelihood_of(const Statement& statement) {
  if (!statement.pieces[0].count) return apply(Kind::product, {statement.pieces[0].density});
  const Expr x = observation();
  Exprs factors;
  for (const Statement::Piece& piece : statement.pieces) {
    const auto [level, shape] =
        part_factors(piece.lower == piece.upper ? substitute(piece.density, x, piece.lower) : piece.density, {x});
    factors.push_back(pow(level, *piece.count));
    for (const Expr& factor : factors_of(part_factors(shape, statement.letters()).with)) {
      factors.push_back(apply(Kind::product, {pow(factor, statement.indicator(piece))}));
    }
  }
  return apply(Kind::multiply, std::move(factors));
}

// Opens n(ln θ − ln 2), and leaves (θ − 1) Σ ln x and (n − Σx) ln(1 − θ) as they are.
Exprs separate_terms(const Expr& expr, const Exprs& letters) {
  Exprs terms;
  for (const Expr& term : terms_of(expr)) {
    const Exprs factors = factors_of(term);
    const auto inner = std::ranges::find_if(factors, [&](const Expr& factor) {
      return factor.is(Kind::add) && factor.has(Kind::log) && factor.has_any(letters);
    });
    if (inner != factors.end()) {
      for (const Expr& part : inner->operands()) terms.append_range(separate_terms(term / *inner * part, letters));
    } else if (term.has_any(letters)) {
      terms.push_back(term);
    }
  }
  return terms;
}

std::size_t sums_in(const Expr& expr) {
  std::size_t count = expr.is(Kind::add) ? 1 : 0;
  for (const Expr& operand : expr.operands()) count += sums_in(operand);
  return count;
}

// Term by term, and simplified only where a bracket cancels, so that each can be traced to the line above.
Expr slope_of(const Expr& function, const Expr& unknown) {
  Exprs terms;
  for (const Expr& term : terms_of(function)) {
    const Expr slope = differentiate(term, unknown);
    const Expr plain = slope.is(Kind::add) ? slope : simplify(slope);
    terms.push_back(sums_in(plain) < sums_in(slope) ? plain : slope);
  }
  return apply(Kind::add, std::move(terms));
}

// The greatest of several bounds, or the least.
Expr tightest(const Exprs& bounds, Kind kind) {
  const Expr x = observation();
  const Expr top = apply(Kind::greatest, {x}), bottom = -apply(Kind::least, {x});
  if (bounds.size() == 2 && std::ranges::contains(bounds, top) && std::ranges::contains(bounds, bottom)) {
    return apply(Kind::greatest, {apply(Kind::abs, {x})});
  }
  Expr result = bounds[0];
  for (const Expr& bound : bounds) result = apply(kind, {result, bound});
  return result;
}

class Solver {
 public:
  Solver(const Statement& statement, Maximum& maximum, const Values& values, std::span<const double> peak)
      : statement_(statement), maximum_(maximum), values_(values), at_peak_(statement.at(values, peak)), peak_(peak) {}

  void run() {
    for (std::size_t i = 0; i < peak_.size(); ++i) bound_by_support(i);
    if (statement_.has_shares) return solve_shares();
    // Counts that change with a parameter are no constants of the derivative.
    if (!statement_.has_fixed_pieces()) return;
    // A solution in the data alone is taken as soon as there is one, and else one in the other parameters.
    while (solve_one(false) || solve_one(true)) continue;
    for (std::size_t i = 0; i < peak_.size(); ++i) finish(i);
  }

 private:
  [[nodiscard]] const Expr& unknown(std::size_t i) const { return statement_.parameters[i].symbol; }
  [[nodiscard]] bool is_peak(const Expr& form, std::size_t i) const {
    return is_close(evaluate(form, at_peak_), peak_[i], 1e-6);
  }

  [[nodiscard]] Expr with_solved(Expr expr) const {
    for (const auto& [what, solution] : solved_) expr = substitute(expr, what, solution);
    return expr;
  }

  // No observation may lie outside the support.
  void bound_by_support(std::size_t i) {
    const Expr x = observation();
    const Expr &lower = statement_.pieces.front().lower, &upper = statement_.pieces.back().upper;
    Maximum::Parameter& parameter = maximum_.parameters[i];
    for (const Expr& room : {upper - apply(Kind::greatest, {x}), apply(Kind::least, {x}) - lower}) {
      if (!room.has(base_of(unknown(i)))) continue;
      const bool grows = evaluate(differentiate(room, unknown(i)), at_peak_) > 0;
      Exprs roots = solve(statement_.sized(room), unknown(i)).roots;
      const auto distance = [&](const Expr& root) {
        return std::fmin(std::abs(evaluate(root, at_peak_) - peak_[i]), HUGE_VAL);
      };
      if (!roots.empty())
        (grows ? parameter.at_least : parameter.at_most)
            .push_back(simplify(*std::ranges::min_element(roots, {}, distance)));
    }
    parameter.lowest = edge(i, true).value_or(statement_.parameters[i].lower);
    parameter.highest = edge(i, false).value_or(statement_.parameters[i].upper);
  }

  // The bounds on one side, with the end of the range where some sample would make that the tightest.
  [[nodiscard]] std::optional<Expr> edge(std::size_t i, bool is_lower) const {
    Exprs bounds = is_lower ? maximum_.parameters[i].at_least : maximum_.parameters[i].at_most;
    if (bounds.empty()) return {};
    const Expr& end = is_lower ? statement_.parameters[i].lower : statement_.parameters[i].upper;
    const Expr width = substitute(statement_.pieces.back().upper - statement_.pieces.front().lower, unknown(i), end);
    const double room = evaluate(width, at_peak_);
    if (!end.is_infinite() && !end.has_any(statement_.letters()) && room > 1e-12 && (end != 0 || std::isfinite(room)))
      bounds.push_back(end);
    return tightest(bounds, is_lower ? Kind::max : Kind::min);
  }

  // The forms that the solution may take, each with the way to it.
  std::vector<std::pair<Route, Expr>> candidates(std::size_t i) {
    Maximum::Parameter& parameter = maximum_.parameters[i];
    const auto lowest = edge(i, true), highest = edge(i, false);
    const Expr middle = (parameter.lowest + parameter.highest) / 2;
    if (parameter.derivative == 0 && (lowest || highest) && !middle.is_infinite() &&
        !middle.has_any(statement_.letters())) {
      return {{Route::plateau, middle}};
    }
    std::vector<std::pair<Route, Expr>> forms;
    for (const auto& bound : {lowest, highest}) {
      if (bound) forms.emplace_back(Route::edge, *bound);
    }
    for (const Expr& corner : find_all(parameter.derivative, [](const Expr& part) { return part.is(Kind::sign); })) {
      for (const Expr& root : solve(corner[0], unknown(i)).roots)
        forms.emplace_back(Route::median, statement_.sized(apply(Kind::median, {root})));
    }
    const Roots roots = solve(with_solved(parameter.derivative), unknown(i));
    parameter.equation = roots.equation;
    for (const Expr& root : roots.roots) {
      if (!statement_.parameters[i].is_whole) forms.emplace_back(Route::root, root);
    }
    for (const Expr& end : {statement_.parameters[i].lower, statement_.parameters[i].upper})
      forms.emplace_back(Route::range_end, end);
    return forms;
  }

  bool solve_one(bool may_hold_others) {
    for (std::size_t i = 0; i < peak_.size(); ++i) {
      Maximum::Parameter& parameter = maximum_.parameters[i];
      if (parameter.route != Route::numerical) continue;
      const auto forms = candidates(i);
      for (const auto& [route, form] : forms) {
        const Expr solution = with_solved(form);
        if (!is_peak(solution, i) || (!may_hold_others && solution.has_any(statement_.letters()))) continue;
        parameter.route = route;
        for (const auto& [way, other] : forms) {
          if (way == Route::root && !is_peak(other, i)) parameter.rejected.push_back(statement_.tidy(other, at_peak_));
        }
        const Expr plain = statement_.tidy(solution, at_peak_);
        parameter.solution = is_peak(plain, i) ? plain : solution;
        if (solution.has_any(statement_.letters())) parameter.in_others = parameter.solution;
        solved_.emplace_back(unknown(i), *parameter.solution);
        return true;
      }
    }
    return false;
  }

  void finish(std::size_t i) {
    Maximum::Parameter& parameter = maximum_.parameters[i];
    if (!parameter.solution) return;
    const Expr whole = with_solved(*std::exchange(parameter.solution, std::nullopt));
    if (whole.has_any(statement_.letters())) return;
    const Expr plain = parameter.in_others ? statement_.tidy(whole, at_peak_) : whole;
    parameter.solution = is_close(evaluate(plain, values_), peak_[i], 1e-6) ? plain : whole;
    const bool is_at_end = is_peak(statement_.parameters[i].lower, i) || is_peak(statement_.parameters[i].upper, i);
    if (parameter.route == Route::root && is_at_end) parameter.route = Route::range_end;
  }

  // At the maximum every derivative c/p equals the multiplier, so each p is its c over the total.
  void solve_shares() {
    Exprs weights;
    for (std::size_t i = 0; i < peak_.size(); ++i) weights.push_back(maximum_.parameters[i].derivative * unknown(i));
    Expr total = apply(Kind::add, weights) + sample_size();
    for (const Statement::Piece& piece : statement_.pieces) total = total - *piece.count;
    total = statement_.sized(total);
    for (std::size_t i = 0; i < peak_.size(); ++i) {
      if (!is_peak(weights[i] / total, i)) continue;
      maximum_.parameters[i].route = Route::multiplier;
      maximum_.parameters[i].solution = weights[i] / total;
    }
  }

  const Statement& statement_;
  Maximum& maximum_;
  const Values& values_;
  Values at_peak_;
  std::span<const double> peak_;
  std::vector<std::pair<Expr, Expr>> solved_;  // in the order found
};

}  // namespace

Maximum maximise(const Statement& statement, const std::optional<Expr>& prior, const Values& values,
                 std::span<const double> peak, const Style& style) {
  const Exprs letters = statement.letters();
  const Expr function = with_known_signs(statement, statement.sized(likelihood_of(statement)) * prior.value_or(1));
  const Expr logarithm = collect(apply(Kind::add, separate_terms(logarithm_of(statement, function), letters)), letters);
  Maximum maximum{function, logarithm, {}};
  for (const Expr& unknown : statement.unknowns()) {
    const Expr derivative = slope_of(logarithm, unknown);
    maximum.parameters.push_back(
        {.derivative = derivative, .equation = derivative, .curvature = slope_of(derivative, unknown)});
    // As a function of σ², it has ln σ² in it.
    if (unknown.is(Kind::power))
      maximum.logarithm = substitute(maximum.logarithm, log(unknown[0]), log(unknown) / unknown[1]);
  }
  if (peak.size() != letters.size()) return maximum;
  const Maximum unsolved = maximum;
  try {
    Solver(statement, maximum, values, peak).run();
  } catch (const Error&) {
    maximum = unsolved;  // the algebra grew too large, so the estimate stays numerical
  }
  for (std::size_t i = 0; i < peak.size(); ++i) {
    maximum.parameters[i].argument =
        argument_for(maximum.parameters[i], statement.parameters[i], values, statement.at(values, peak), style);
  }
  return maximum;
}

}  // namespace bayeskit::algebra
