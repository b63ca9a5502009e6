#pragma once

#include <memory>
#include <vector>

#include "distributions/density.hpp"
#include "estimation/options.hpp"
#include "formula/statement.hpp"

namespace bayeskit::homework {

// A class's own density or distribution function, which has no parameter.
std::shared_ptr<const Density> typed_density(const estimation::CustomFamily& formula, const Place& place);
// The pieces in x of a density that `typed_density` made.
std::vector<algebra::Statement::Piece> typed_pieces(const Density& density);

}  // namespace bayeskit::homework
