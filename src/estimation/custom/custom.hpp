#pragma once

#include "distributions/estimator.hpp"

namespace bayeskit::estimation {

class Definition;

constexpr std::string_view custom_name = "custom";

// The family that a question defines by its own formulas.
Model* make_custom(const Input& options);

// Its likelihood. For a table, the observations are the positions of labels with their counts.
SharedShape formula_shape(std::shared_ptr<const Definition> definition, std::vector<Observation> observations);

}  // namespace bayeskit::estimation
