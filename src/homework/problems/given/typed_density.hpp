#pragma once

#include "distributions/density.hpp"
#include "formula/statement.hpp"
#include "support/input.hpp"

namespace bayeskit::homework {

// Whether a class's distribution is a formula, and not a table that happens to have a value called "density".
bool is_typed_density(const Value& given);

// A class's own `density` or `cdf`, with the options of a custom family that has no parameter. Null for any other form.
std::shared_ptr<const Density> read_typed_density(const Input& given);

// The pieces of a density in x. A family's formula gets these for its parameters, and `trials` for its m.
std::vector<algebra::Statement::Piece> pieces_of(const Density& density, std::span<const algebra::Expr> parameters,
                                                 const algebra::Expr& trials);

}  // namespace bayeskit::homework
