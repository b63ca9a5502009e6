#pragma once

#include <optional>
#include <vector>

// Linear algebra for the two or three parameters of a distribution.
namespace bayeskit {

using SmallMatrix = std::vector<std::vector<double>>;

// The x for which matrix · x = right. Nothing where the matrix is singular.
std::optional<std::vector<double>> solve_linear(SmallMatrix matrix, std::vector<double> right);

// An entry on the diagonal of a symmetric matrix's inverse. Nothing unless that entry is positive, and less than
// `most_inflation` times what it would be if the matrix were diagonal.
std::optional<double> inverse_diagonal(const SmallMatrix& matrix, std::size_t index, double most_inflation = 1e13);

}  // namespace bayeskit
