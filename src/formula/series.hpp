#pragma once

#include <optional>

#include "formula/expr.hpp"

namespace bayeskit::algebra {

// The sum over whole x, where it is short, or is of a polynomial alone or times the terms of an exponential, geometric
// or binomial series. It assumes that the series is whole and converges, so check the result by value.
std::optional<Expr> sum_of_series(const Expr& term, const Expr& lower, const Expr& upper);

}  // namespace bayeskit::algebra
