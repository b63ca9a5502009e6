#include "estimation/custom/formula_prior.hpp"

#include <algorithm>
#include <cmath>

#include "distributions/shapes/conjugate.hpp"
#include "estimation/custom/search.hpp"
#include "estimation/stated_prior.hpp"

namespace bayeskit::estimation {

std::vector<std::string_view> PriorDensity::names(const Definition& definition) {
  if (definition.parameters.size() > 1) return {FormulaPrior::name};
  return {FormulaPrior::name, BetaPrior::name, GammaPrior::name, NormalPrior::name};
}

std::optional<PriorDensity> PriorDensity::of(const Prior& prior, const Definition& definition, const Place& place) {
  const std::array<Quantity, 2>& whole_range = definition.parameters[0].range;
  if (const auto* given = std::get_if<FormulaPrior>(&prior)) {
    const Formula density = definition.read_formula(given->density, place["density"]);
    bool has_weight = false;
    for (const double share : {0.01, 0.19, 0.47, 0.83, 0.99}) {
      std::vector<double> point;
      point.reserve(definition.parameters.size());
      for (const auto& parameter : definition.parameters) point.push_back(ordinary_point(parameter.interval(), share));
      const double height = density(definition.variables(point));
      if (!(height >= 0))
        place["density"].reject(given->density, {"zero or more over the parameter's range", "在参数范围内非负的式子"});
      has_weight = has_weight || height > 0;
    }
    if (!has_weight && !definition.moves(density)) place["density"].reject(given->density, {"more than zero", "正数"});
    return PriorDensity{density, whole_range};
  }
  if (definition.parameters.size() > 1) return {};

  // A named prior is checked as it is for its conjugate family.
  const bool is_beta = std::holds_alternative<BetaPrior>(prior);
  const bool is_gamma = std::holds_alternative<GammaPrior>(prior);
  const SharedShape shape = (is_beta    ? beta_shape({}, {})
                             : is_gamma ? gamma_shape({}, {}, "", "")
                                        : normal_shape({}, {}))
                                ->shape_of(prior, place);
  if (!shape) return {};
  const auto [lower, upper] = shape->domain(0);
  const std::array range{std::max(whole_range[0], Quantity::decimal(lower)),
                         std::min(whole_range[1], Quantity::decimal(upper))};
  if (!(range[0] < range[1])) {
    place["family"].reject(shape->distribution().family,
                           {"a prior with weight on the parameter's range", "在参数范围内有概率的先验"});
  }
  const StatedPrior stated = state_prior(prior, definition.statement(), definition.letters).value();
  algebra::Values figures;
  for (const Letter& letter : stated.letters) figures.known.push_back({letter.what, letter.value});
  return PriorDensity{definition.formula_of(with_values(stated.density, figures)).value(), range};
}

}  // namespace bayeskit::estimation
