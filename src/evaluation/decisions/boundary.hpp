#pragma once

#include "evaluation/decisions/line.hpp"

namespace bayeskit::decisions {

// A stretch of a numeric column with one decision. For a discrete column, both ends belong to it.
struct Region {
  Quantity from;
  Quantity to;
  int decision;
};

// Rising, and without the stretches where no class is possible.
std::vector<Region> regions_of(const Rule& rule, const Line& line);
// The positions of the regions that start where another ends.
std::vector<std::size_t> boundaries_of(std::span<const Region> regions, const Line& line);

// `Boundary` in bindings/js/decisions/api.ts.
Value boundary(const Rule& rule, std::span<const Feature> features);

}  // namespace bayeskit::decisions
