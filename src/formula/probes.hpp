#pragma once

#include <cstddef>
#include <vector>

#include "formula/statement.hpp"

// What holds throughout a statement's ranges, judged at points that are spread over them.
namespace bayeskit::algebra {

// The point of a range for a share from 0 to 1. It comes within 1/reach of a finite end, and goes `reach` toward an
// infinite one.
double point_within(double lower, double upper, double share, double reach);

// `values` with the parameters at each of up to `count` points. Those with an empty support are left out.
std::vector<Values> probes_of(const Statement& statement, const Values& values, std::size_t count, double reach);

// With 1 − θ for |1 − θ|, wherever the ranges and the support leave a term one sign. One with another letter stays.
Expr with_known_signs(const Statement& statement, const Expr& expr);
// Expanded, and with the same care for signs.
Expr logarithm_of(const Statement& statement, const Expr& expr);

}  // namespace bayeskit::algebra
