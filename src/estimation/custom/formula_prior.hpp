#pragma once

#include "estimation/custom/definition.hpp"

namespace bayeskit::estimation {

// A prior on a custom family's parameters, up to a constant factor.
struct PriorDensity {
  Formula density;
  std::array<Quantity, 2> range;  // the first parameter's, less any part that the prior rules out

  static std::vector<std::string_view> names(const Definition& definition);
  // Nothing for a prior that is not among `names`.
  static std::optional<PriorDensity> of(const Prior& prior, const Definition& definition, const Place& place);
};

}  // namespace bayeskit::estimation
