#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "numeric/given.hpp"

// The priors that a caller can name. docs/estimation.md says which suits which family.
namespace bayeskit::estimation {

using GivenPositive = Given<Bound::positive>;
// Numbers by parameter name, or a bare number for a lone parameter.
using ParameterValues = std::variant<Given<>, ByName<Given<>>>;

struct FlatPrior {
  static constexpr std::string_view name = "flat";
};

struct BetaPrior {
  static constexpr std::string_view name = "beta";
  GivenPositive alpha, beta;
};

struct DirichletPrior {
  static constexpr std::string_view name = "dirichlet";
  std::variant<GivenPositive, std::vector<GivenPositive>, ByName<GivenPositive>> alpha;
};

struct GammaPrior {
  static constexpr std::string_view name = "gamma";
  GivenPositive shape;
  std::optional<GivenPositive> rate{}, scale{};  // one or the other
};

struct NormalPrior {
  static constexpr std::string_view name = "normal";
  Given<> mean;
  std::optional<GivenPositive> variance{}, standard_deviation{};  // one or the other
};

struct InverseGammaPrior {
  static constexpr std::string_view name = "inverse-gamma";
  GivenPositive shape, scale;
};

struct NormalInverseGammaPrior {
  static constexpr std::string_view name = "normal-inverse-gamma";
  Given<> mean;
  GivenPositive kappa, shape, scale;
};

struct ParetoPrior {
  static constexpr std::string_view name = "pareto";
  GivenPositive shape, scale;
};

struct HypothesesPrior {
  static constexpr std::string_view name = "hypotheses";
  std::vector<ParameterValues> values;
  std::optional<std::vector<Given<Bound::non_negative>>> probabilities{};  // equal by default
};

struct FormulaPrior {
  static constexpr std::string_view name = "custom";
  Label density;
};

// Any other name. It is refused once the family is known, so that the error can list the priors that suit it.
struct UnknownPrior {
  static constexpr std::string_view name = "";  // NOLINT(readability-redundant-string-init): it must end in a zero
  std::string family;
};

using Prior = std::variant<FlatPrior, BetaPrior, DirichletPrior, GammaPrior, NormalPrior, InverseGammaPrior,
                           NormalInverseGammaPrior, ParetoPrior, HypothesesPrior, FormulaPrior, UnknownPrior>;

}  // namespace bayeskit::estimation
