#include "homework/problems/given/symbols.hpp"

#include <algorithm>
#include <cmath>

#include "formula/simplify.hpp"
#include "homework/problems/given/typed_density.hpp"

namespace bayeskit::homework {

using algebra::Expr;

namespace {

// A family's formula, with `meanings` for its parameters.
ModelSymbols::Pieces family_pieces(const Density& density, algebra::Exprs meanings, const Expr& setting) {
  if (density.text.density.empty()) return {};
  algebra::Exprs letters;
  for (const ParameterDescription& each : density.described) letters.push_back(estimation::symbol_of(each));
  if (!density.setting.symbol.empty()) {
    letters.push_back(algebra::symbol(density.setting.symbol));
    meanings.push_back(setting);
  }
  std::vector<std::string> names;
  for (const Expr& letter : letters) names.push_back(base_of(letter).name());
  // In two rounds, since a question's own letters may be the family's.
  const auto stand_in = [](std::size_t i) { return Expr(algebra::Kind::symbol, {}, '#' + std::to_string(i)); };
  const auto tree = [&](std::string_view text) {
    Expr expr = algebra::tree_of(text, names);
    for (std::size_t i = 0; i < letters.size(); ++i) expr = substitute(expr, letters[i], stand_in(i));
    for (std::size_t i = 0; i < letters.size(); ++i) expr = substitute(expr, stand_in(i), meanings[i]);
    return expr;
  };
  return {{tree(density.text.density), tree(density.text.lower), tree(density.text.upper)}};
}

}  // namespace

ModelSymbols::ModelSymbols(const decisions::Question& question, const GivenProblem& stated, algebra::Values values)
    : letters(std::move(values)) {
  const decisions::Rule& rule = question.rule;
  const std::vector<Label> answers = rule.answers();  // the classes come first
  const std::size_t classes = rule.priors.size();
  Expr rest = 1;
  for (std::size_t c = 0; c < classes; ++c) {
    priors.push_back(read(stated.prior(answers[c]), rule.priors[c]));
    if (!stated.prior(answers[c]).is_missing()) rest = rest - priors.back();
  }
  for (std::size_t c = 0; c < classes && !letters.known.empty(); ++c) {
    if (stated.prior(answers[c]).is_missing()) priors[c] = simplify(rest);
  }
  for (std::size_t d = 0; d < answers.size(); ++d) {
    algebra::Exprs& row = costs.emplace_back();
    for (std::size_t c = 0; c < classes; ++c) row.push_back(read(stated.cost(answers[d], answers[c]), rule.cost(d, c)));
  }
  for (const decisions::Feature& feature : question.features) {
    std::vector<Pieces>& column = densities.emplace_back();
    for (const Factor& factor : feature.curves()) {
      const Curve& curve = *factor.curve;
      const WrittenDistribution& given = stated.distribution(feature.name(), answers[column.size()]);
      algebra::Exprs parameters;
      for (const std::string_view name : curve.density->parameter_names) {
        const Quantity& number = curve.parameters.at(parameters.size());
        parameters.push_back(is_by_deviation(given, name)
                                 ? pow(read(item_named(given.figures, deviation_key), sqrt(number)), 2)
                                 : read(item_named(given.figures, name), number));
      }
      const Label& setting = item_named(given.figures, curve.density->setting.name);
      column.push_back(curve.is_kernel ? Pieces()
                       : given.formula ? typed_pieces(*curve.density)
                                       : family_pieces(*curve.density, parameters,
                                                       read(setting, Quantity::decimal(setting.number))));
    }
    if (std::ranges::any_of(column, &Pieces::empty)) column.clear();
  }
}

std::vector<std::string> names_of(const algebra::Values& letters) {
  std::vector<std::string> all;
  all.reserve(letters.known.size());
  for (const auto& letter : letters.known) all.push_back(letter.what.name());
  return all;
}

Expr ModelSymbols::read(const Label& figure, const Quantity& number) const {
  if (letters.known.empty() || figure.kind != Label::Kind::string) return number;
  return algebra::tree_of(Formula(figure.string, {names_of(letters)}));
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
