#pragma once

#include "estimation/custom/definition.hpp"

namespace bayeskit::estimation {

// The parameters at which a custom family has the sample's moments, sought from `start`. Empty if none are found.
// For a table, the observations are the positions of labels with their counts, and the labels must be numbers.
Point match_moments(const Definition& definition, std::span<const Observation> observations, const Point& start);

}  // namespace bayeskit::estimation
