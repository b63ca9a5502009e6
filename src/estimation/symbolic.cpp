#include "estimation/symbolic.hpp"

#include <algorithm>

namespace bayeskit::estimation {
namespace {

// A Dirichlet's parameters by name may come in any order, and are stated in that of the levels.
Prior in_order_of_levels(Prior prior, const Estimation& estimation) {
  auto* dirichlet = std::get_if<DirichletPrior>(&prior);
  auto* named = dirichlet != nullptr ? std::get_if<ByName<GivenPositive>>(&dirichlet->alpha) : nullptr;
  if (named == nullptr) return prior;
  const Point alphas = in_order(*named, estimation.parameters(), "");
  for (std::size_t k = 0; k < alphas.size(); ++k) (*named)[k] = {estimation.parameters()[k], alphas[k]};
  return prior;
}

// An estimate past the parameters restates the one before it, as its root or its reciprocal.
ByName<Solved> settle_all(const Estimates& estimates, const std::vector<std::optional<algebra::Expr>>& formulas,
                          const algebra::Values& values) {
  ByName<Solved> all;
  for (const auto& [name, number] : estimates) {
    Solved solved = all.size() < formulas.size() ? settle(number, formulas[all.size()], values) : Solved(number);
    if (all.size() >= formulas.size() && !number.is_exact()) {
      const algebra::Expr before = all.back().value.closed_form.value_or(Quantity(all.back().value));
      solved = settle(number, sqrt(before));
      if (!solved.closed_form) solved = settle(number, 1 / before);
    }
    all.push_back({name, solved});
  }
  return all;
}

}  // namespace

Symbolic symbolic(const Estimation& estimation) {
  const SamplingModel& model = estimation.model();
  Symbolic stated{model.statement(), {}, model.letters, model.figures(estimation.sample())};
  if (!can_derive(estimation, Goal::map)) return stated;
  stated.prior =
      state_prior(in_order_of_levels(*estimation.options().prior, estimation), stated.statement, model.letters);
  stated.letters.append_range(stated.prior->letters);
  for (const Letter& letter : stated.prior->letters) stated.values.known.push_back({letter.what, letter.value});
  return stated;
}

bool can_derive(const Estimation& estimation, Goal goal) {
  const SamplingModel& model = estimation.model();
  if (model.parameters.size() > limits::derived_parameters || (model.normaliser && model.normaliser->is_numerical))
    return false;
  const std::optional<Prior>& prior = estimation.options().prior;
  return goal == Goal::mle || (prior && !std::holds_alternative<HypothesesPrior>(*prior));
}

algebra::Maximum derive(const Estimation& estimation, const Symbolic& stated, Goal goal, const algebra::Style& style) {
  if (goal == Goal::mle)
    return maximise(stated.statement, {}, stated.values, values_of(estimation.likelihood().peak().point), style);
  algebra::Statement narrowed = stated.statement;
  narrowed.parameters = stated.prior->parameters;
  return maximise(narrowed, stated.prior->density, stated.values, values_of(estimation.posterior()->peak().point),
                  style);
}

WorkedMaximum work_out(const Estimation& estimation, const Symbolic& stated, Goal goal) {
  WorkedMaximum worked{(goal == Goal::mle ? estimation.likelihood() : *estimation.posterior()).peak(), {}, {}};
  const Estimates estimates = goal == Goal::mle ? estimation.mle() : estimation.map();
  std::vector<std::optional<algebra::Expr>> formulas(estimation.parameters().size());
  try {
    // A table's equation is clearer in its counts' figures than in a letter for each count.
    const bool is_table = estimation.model().is_formula && estimation.model().counts_labels && formulas.size() == 1;
    if (can_derive(estimation, goal))
      worked.maximum = derive(estimation, stated, goal, {.figures = is_table ? &stated.values : nullptr});
    for (std::size_t i = 0; worked.maximum && i < formulas.size(); ++i)
      formulas[i] = worked.maximum->parameters[i].solution;
    worked.estimates = settle_all(estimates, formulas, stated.values);
  } catch (const Error&) {
    // The algebra grew too large, so the estimates stay as the solver found them.
    for (const auto& [name, number] : estimates) worked.estimates.push_back({name, number});
  }
  return worked;
}

WorkedMoments work_out_moments(const Estimation& estimation, const Symbolic& stated, bool wants_method) {
  const Estimates estimates = estimation.moments();
  const std::size_t count = estimation.parameters().size();
  std::vector<double> point;
  bool has_decimal_estimate = false;
  for (const Named& each : std::span(estimates).first(std::min(count, estimates.size()))) {
    point.push_back(each.value.value());
    has_decimal_estimate = has_decimal_estimate || !each.value.is_exact();
  }
  const std::optional<Quantity>& mean = estimation.sample().values.mean;
  WorkedMoments worked;
  if (can_derive(estimation, Goal::mle) && (wants_method || (has_decimal_estimate && mean && mean->is_exact())))
    worked.method = algebra::match_moments(stated.statement, stated.values, point);
  worked.estimates =
      settle_all(estimates, worked.method ? worked.method->solutions : std::vector<std::optional<algebra::Expr>>(count),
                 stated.values);
  return worked;
}

}  // namespace bayeskit::estimation
