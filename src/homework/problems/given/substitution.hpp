#pragma once

#include <optional>

#include "formula/values.hpp"
#include "homework/problems/given/problem.hpp"

// A problem's figures as numbers, with these values for any letters in them.
namespace bayeskit::homework {

GivenProbabilities probabilities_of(const GivenProblem& problem, const algebra::Values& letters);
std::optional<NamedCells> query_of(const GivenProblem& problem, const algebra::Values& letters);

}  // namespace bayeskit::homework
