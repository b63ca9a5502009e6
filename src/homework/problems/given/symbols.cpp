#include "homework/problems/given/symbols.hpp"

#include <cmath>

#include "formula/simplify.hpp"
#include "homework/problems/given/typed_density.hpp"

namespace bayeskit::homework {

using algebra::Expr;

ModelSymbols::ModelSymbols(const decisions::Question& question, const Input& stated, algebra::Values values)
    : letters(std::move(values)) {
  const decisions::Rule& rule = question.rule;
  const std::vector<Label> answers = rule.answers();  // the classes come first
  const std::size_t classes = rule.priors.size();
  Expr rest = 1;
  for (std::size_t c = 0; c < classes; ++c) {
    priors.push_back(read(stated["priors"][answers[c].spelled()], rule.priors[c]));
    if (stated["priors"][answers[c].spelled()]) rest = rest - priors.back();
  }
  for (std::size_t c = 0; c < classes && !letters.known.empty(); ++c) {
    if (!stated["priors"][answers[c].spelled()]) priors[c] = simplify(rest);
  }
  for (std::size_t d = 0; d < answers.size(); ++d) {
    algebra::Exprs& row = costs.emplace_back();
    for (std::size_t c = 0; c < classes; ++c)
      row.push_back(read(stated["loss"][answers[d].spelled()][answers[c].spelled()], rule.cost(d, c)));
  }
  for (const decisions::Feature& feature : question.features) {
    std::vector<Pieces>& column = densities.emplace_back();
    for (const Factor& factor : feature.curves()) {
      const Curve& curve = *factor.curve;
      const Input given = stated["likelihoods"][feature.name()][answers[column.size()].spelled()];
      algebra::Exprs parameters;
      for (const std::string_view name : curve.density->parameter_names) {
        const Quantity& number = curve.parameters.at(parameters.size());
        const Input deviation = given["standardDeviation"];
        parameters.push_back(deviation && !given[name] ? pow(read(deviation, sqrt(number)), 2)
                                                       : read(given[name], number));
      }
      const Expr trials = read(given["trials"], Quantity::decimal(given["trials"].value().number()));
      column.push_back(curve.is_kernel ? Pieces() : pieces_of(*curve.density, parameters, trials));
    }
    if (std::ranges::any_of(column, &Pieces::empty)) column.clear();
  }
}

std::vector<std::string> ModelSymbols::names() const {
  std::vector<std::string> all;
  all.reserve(letters.known.size());
  for (const auto& letter : letters.known) all.push_back(letter.what.name());
  return all;
}

Expr ModelSymbols::read(const Input& field, const Quantity& number) const {
  if (letters.known.empty() || !field.value().is_string()) return number;
  return algebra::tree_of(Formula::read(field, {names()}));
}

Expr ModelSymbols::formula_near(const Pieces& pieces, double x) const {
  Expr formula = 0;
  for (const auto& piece : pieces) {
    if (x >= evaluate(piece.lower, letters) && x <= evaluate(piece.upper, letters)) formula = piece.density;
  }
  for (const Expr& size : find_all(formula, [](const Expr& part) { return part.is(algebra::Kind::abs); })) {
    if (size.has(algebra::observation()))
      formula = substitute(formula, size, evaluate(size[0], letters, x) < 0 ? -size[0] : size[0]);
  }
  return formula;
}

std::optional<std::array<ModelSymbols::Side, 2>> ModelSymbols::balance(std::size_t one, std::size_t other) const {
  std::vector<Side> sides;
  for (std::size_t c = 0; c < priors.size(); ++c) {
    const Expr weight = (costs[other][c] - costs[one][c]) * priors[c];
    if (const double value = evaluate(weight, letters); value != 0) sides.push_back({c, value > 0 ? weight : -weight});
  }
  return sides.size() == 2 ? std::optional(std::array{sides[0], sides[1]}) : std::nullopt;
}

}  // namespace bayeskit::homework
