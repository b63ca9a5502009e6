#include "estimation/custom/formula_prior.hpp"

#include <algorithm>
#include <cmath>

#include "distributions/shapes/conjugate.hpp"
#include "estimation/custom/custom.hpp"
#include "estimation/custom/search.hpp"

namespace bayeskit::estimation {

std::vector<std::string_view> FormulaPrior::names() { return {custom_name, "beta", "gamma", "normal"}; }

FormulaPrior FormulaPrior::read(const Input& prior, const Definition& definition) {
  const std::string family = prior["family"].string();
  if (family == custom_name) {
    prior.allow({"family", "density"});
    const Formula density = definition.read_formula(prior["density"]);
    bool has_weight = false;
    for (const double share : {0.01, 0.19, 0.47, 0.83, 0.99}) {
      const double height = density(definition.variables(ordinary_point(definition.interval(), share)));
      if (!(height >= 0))
        prior["density"].reject({"zero or more over the parameter's range", "在参数范围内非负的式子"});
      has_weight = has_weight || height > 0;
    }
    if (!has_weight && !density.uses(0)) prior["density"].reject({"more than zero", "正数"});
    return {density, definition.range};
  }

  // A named prior is read as it is for its conjugate family, and then written as a formula.
  const bool is_beta = family == "beta";
  const bool is_gamma = family == "gamma";
  const SharedShape shape = (is_beta    ? beta_shape({}, {})
                             : is_gamma ? gamma_shape({}, {}, "", "")
                                        : normal_shape({}, {}))
                                ->read_prior(prior);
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
    prior["family"].reject({"a prior with weight on the parameter's range", "在参数范围内有概率的先验"});
  return {definition.read_formula({text.english, prior.path()}), range};
}

}  // namespace bayeskit::estimation
