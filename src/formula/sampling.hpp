#pragma once

#include <optional>

#include "formula/statement.hpp"

// Facts about a distribution and about statistics of its samples, in its parameters. `values` has an ordinary value for
// every letter and parameter, and for n. A result holds an integral where that has no closed form.
namespace bayeskit::algebra {

// Of a polynomial in sums over the sample, a power of a sum that has a gamma distribution, or a function of the least
// or of the greatest value. Nothing for other statistics.
std::optional<Expr> expected_value(const Statement& statement, const Expr& statistic, const Values& values);
std::optional<Expr> sampling_variance(const Statement& statement, const Expr& statistic, const Values& values);

// Of one observation, about one parameter while the others are known. The support must be fixed.
Expr fisher_information(const Statement& statement, const Expr& unknown, const Values& values);

// Where a density is highest, if one formula gives that throughout the ranges of its parameters.
std::optional<Expr> mode_of(const Statement& statement, const Values& values);

}  // namespace bayeskit::algebra
