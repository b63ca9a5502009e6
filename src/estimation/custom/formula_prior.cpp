#include "estimation/custom/formula_prior.hpp"

#include <algorithm>
#include <cmath>

#include "distributions/shapes/conjugate.hpp"
#include "estimation/custom/search.hpp"

namespace bayeskit::estimation {

std::vector<std::string_view> PriorDensity::names() {
  return {FormulaPrior::name, BetaPrior::name, GammaPrior::name, NormalPrior::name};
}

std::optional<PriorDensity> PriorDensity::of(const Prior& prior, const Definition& definition, const Place& place) {
  if (const auto* given = std::get_if<FormulaPrior>(&prior)) {
    const Formula density = definition.read_formula(given->density, place["density"]);
    bool has_weight = false;
    for (const double share : {0.01, 0.19, 0.47, 0.83, 0.99}) {
      const double height = density(definition.variables(ordinary_point(definition.interval(), share)));
      if (!(height >= 0))
        place["density"].reject(given->density, {"zero or more over the parameter's range", "在参数范围内非负的式子"});
      has_weight = has_weight || height > 0;
    }
    if (!has_weight && !density.uses(0)) place["density"].reject(given->density, {"more than zero", "正数"});
    return PriorDensity{density, definition.range};
  }

  // A named prior is read as it is for its conjugate family, and then written as a formula.
  const bool is_beta = std::holds_alternative<BetaPrior>(prior);
  const bool is_gamma = std::holds_alternative<GammaPrior>(prior);
  const SharedShape shape = (is_beta    ? beta_shape({}, {})
                             : is_gamma ? gamma_shape({}, {}, "", "")
                                        : normal_shape({}, {}))
                                ->shape_of(prior, place);
  if (!shape) return {};
  const Distribution named = shape->distribution();
  const char* pattern = is_beta    ? "{t}^({a}) (1 - {t})^({b})"
                        : is_gamma ? "{t}^({a}) exp(-({b}) * {t})"
                                   : "exp(-({t} - ({a}))^2 / (2 * ({b})))";
  const Text text = say({pattern, ""}, {{"t", definition.parameter},
                                        {"a", (named[0] - (is_beta || is_gamma ? 1 : 0)).text()},
                                        {"b", (named[1] - (is_beta ? 1 : 0)).text()}});
  const auto [lower, upper] = shape->domain(0);
  const std::array range{std::max(definition.range[0], Quantity::decimal(lower)),
                         std::min(definition.range[1], Quantity::decimal(upper))};
  if (!(range[0] < range[1]))
    place["family"].reject(named.family, {"a prior with weight on the parameter's range", "在参数范围内有概率的先验"});
  return PriorDensity{definition.read_formula(text.english, place), range};
}

}  // namespace bayeskit::estimation
