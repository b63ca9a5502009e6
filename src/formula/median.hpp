#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace bayeskit {

// The positions of the two terms whose mean is the weighted median: the least with half of the weight at or below it,
// and the greatest with half at or above. There is at least one term, and a NaN among them is given as both.
std::array<std::size_t, 2> middle_terms(std::span<const double> terms, std::span<const double> weights);

}  // namespace bayeskit
