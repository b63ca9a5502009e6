#pragma once

#include "estimation/custom/definition.hpp"

namespace bayeskit::estimation {

// A prior on a custom family's parameter, up to a constant factor.
struct FormulaPrior {
  Formula density;
  std::array<Quantity, 2> range;  // the parameter's, less any part that the prior rules out

  static std::vector<std::string_view> names();
  static FormulaPrior read(const Input& prior, const Definition& definition);
};

}  // namespace bayeskit::estimation
