#include "homework/problems/derivation/workings.hpp"

#include <algorithm>
#include <utility>

#include "formula/calculus.hpp"
#include "formula/simplify.hpp"
#include "homework/problems/derivation/judges.hpp"

namespace bayeskit::homework {

using algebra::Expr;
using algebra::Kind;
using Found = std::optional<Expr>;

std::vector<const Case*> Workings::examples(Method method) {
  if (study->own() != nullptr) return {study->own()};
  std::vector<const Case*> inside, at_end;
  for (const Case* each : study->ordinary()) {
    const auto solution = each->solve({method, 0});
    if (solution) (solution->is_clipped() ? at_end : inside).push_back(each);
  }
  inside.append_range(at_end);
  inside.resize(std::clamp<std::size_t>(inside.size(), 1, 3), &study->example());
  return inside;
}

bool Workings::passes(const Found& estimator, const Target& target) {
  if (!estimator || !can_be_typed(*estimator)) return false;
  try {
    return judge_estimator(*study, target, study->posed().print(*estimator).text).verdict == Verdict::correct;
  } catch (const Error&) {
    return false;  // it is too long to be an answer
  }
}

const algebra::Maximum* Workings::maximum(Method method) {
  const Posed& posed = study->posed();
  const bool is_map = method == Method::map;
  std::optional<algebra::Maximum>& made = maxima_.at(is_map ? 1 : 0);
  if (made || !posed.can_derive || (is_map && !posed.prior)) return made ? &*made : nullptr;
  algebra::Statement statement = posed.statement;
  if (is_map) statement.parameters = posed.under_prior;
  for (const Case* on : examples(method)) {
    const algebra::Style style{.variable = statement.variable, .figures = on == study->own() ? &on->values : nullptr};
    algebra::Maximum found =
        maximise(statement, is_map ? posed.prior : Found(), on->values, on->estimates(method), style);
    bool is_whole = true;
    for (std::size_t i = 0; i < found.parameters.size(); ++i) {
      algebra::Maximum::Parameter& parameter = found.parameters[i];
      if (!parameter.solution || passes(parameter.solution, {method, i})) continue;
      is_whole = false;
      parameter.solution.reset();
      if (study->own() == nullptr) parameter.argument = {};
    }
    if (!made || is_whole) made = std::move(found);
    if (is_whole) break;
  }
  return &*made;
}

const algebra::MomentEstimate& Workings::moments() {
  if (moments_) return *moments_;
  const Case& on = *examples(Method::moments)[0];
  const Posed& posed = study->posed();
  moments_ = match_moments(posed.statement, on.values,
                           posed.can_derive ? on.estimates(Method::moments) : std::vector<double>());
  for (std::size_t i = 0; i < moments_->solutions.size(); ++i) {
    if (!passes(moments_->solutions[i], {Method::moments, i})) moments_->solutions[i].reset();
  }
  return *moments_;
}

const Workings::Posterior* Workings::posterior() {
  const algebra::Maximum* map = maximum(Method::map);
  const algebra::Statement& statement = study->posed().statement;
  if (posterior_ || map == nullptr || !statement.has_fixed_pieces()) return posterior_ ? &*posterior_ : nullptr;
  const Expr &lower = map->parameters[0].lowest, &upper = map->parameters[0].highest;
  posterior_ = {part_factors(map->function, statement.letters()).with, lower, upper,
                recognise_law(map->logarithm, statement, lower, upper)};
  if (!posterior_->named) return &*posterior_;
  for (Expr& argument : posterior_->named->arguments) argument = statement.tidy(argument, study->example().values);
  if (judge_posterior(*study, posterior_->named->print({statement.variable}).text).verdict != Verdict::correct)
    posterior_->named.reset();
  return &*posterior_;
}

Found Workings::posterior_integral(const Expr& function) {
  const algebra::Statement& statement = study->posed().statement;
  if (posterior() == nullptr || statement.parameters.size() > 1 || statement.has_shares) return {};
  const Case& on = *examples(Method::posterior_mean)[0];
  const Expr x = algebra::observation();
  algebra::Values values = on.values;
  // The parameter becomes x, the variable of integration, so whatever holds an x gets a letter meanwhile.
  algebra::Exprs hidden;
  const auto stand_in = [](std::size_t i) { return Expr(Kind::symbol, {}, "#h" + std::to_string(i)); };
  const auto hide = [&](const Expr& part) {
    const auto place = static_cast<std::size_t>(std::ranges::find(hidden, part) - hidden.begin());
    if (place < hidden.size()) return stand_in(place);
    hidden.push_back(part);
    values.known.push_back({stand_in(place), Quantity::approximate(evaluate(part, on.values, on.trial.values[0]))});
    return stand_in(place);
  };
  const auto in_x = [&](Expr expr) {
    for (const Expr& part : find_all(expr, [](const Expr& each) { return each.is_aggregate(); }))
      expr = substitute(expr, part, hide(part));
    return substitute(substitute(expr, x, hide(x)), statement.parameters[0].symbol, x);
  };
  Expr logarithm = in_x(expand(maximum(Method::map)->logarithm));
  // A named law's own arguments keep the integral short.
  if (const std::optional<Recognised>& named = posterior_->named) {
    algebra::Exprs arguments;
    for (const Expr& argument : named->arguments) arguments.push_back(hide(argument));
    logarithm = named->law->with(named->law->logarithm, arguments);
  }
  const Kind kind = statement.parameters[0].is_whole ? Kind::series : Kind::integral;
  Expr total = integrate(
      apply(kind, {in_x(function) * exp(logarithm), in_x(posterior_->lower), in_x(posterior_->upper)}), values);
  if (!can_be_typed(total)) return {};
  for (std::size_t i = 0; i < hidden.size(); ++i) total = substitute(total, stand_in(i), hidden[i]);
  return total;
}

Found Workings::posterior_mean(const Expr& function) {
  const algebra::Statement& statement = study->posed().statement;
  if (posterior() == nullptr) return {};
  const algebra::Values& values = study->example().values;
  const algebra::Exprs unknowns = statement.unknowns();
  Expr linear = function;
  bool is_linear = posterior_->named.has_value();
  for (std::size_t i = 0; i < unknowns.size() && is_linear; ++i) {
    is_linear = !differentiate(function, unknowns[i]).has_any(statement.letters());
    linear = substitute(linear, unknowns[i], posterior_->named->mean(i));
  }
  if (is_linear) return statement.tidy(linear, values);
  const Found above = posterior_integral(function), below = above ? posterior_integral(1) : above;
  try {
    return below ? Found(statement.tidy(*above / *below, values)) : Found();
  } catch (const Error&) {
    return {};  // the algebra grew too large
  }
}

Found Workings::estimator(const Target& target) {
  const algebra::Statement& statement = study->posed().statement;
  const algebra::Exprs unknowns = statement.unknowns();
  Found found;
  if (target.method == Method::posterior_mean) {
    found = posterior_mean(target.function.value_or(unknowns[target.parameter]));
  } else if (target.function) {
    found = target.function;
    for (std::size_t i = 0; i < unknowns.size() && found; ++i) {
      if (!found->has(base_of(unknowns[i]))) continue;
      const Found own = estimator({target.method, i});
      found = own ? Found(statement.tidy(substitute(*found, unknowns[i], *own), study->example().values)) : own;
    }
  } else if (target.method == Method::moments) {
    return moments().solutions[target.parameter];
  } else {
    const algebra::Maximum* derived = maximum(target.method);
    return derived != nullptr ? derived->parameters[target.parameter].solution : Found();
  }
  return passes(found, target) ? found : Found();
}

}  // namespace bayeskit::homework
