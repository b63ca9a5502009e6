#pragma once

#include "estimation/options.hpp"

namespace bayeskit::estimation {

class Definition;
struct Growth;

// The family that a question defines by its own formulas.
SamplingModel* new_model(const CustomFamily& family, const Place& place);

// A custom family's likelihood. For a table, the observations are the positions of labels with their counts.
SharedShape formula_shape(std::shared_ptr<const Definition> definition, std::vector<Observation> observations,
                          std::shared_ptr<Growth> growth = {});

}  // namespace bayeskit::estimation
