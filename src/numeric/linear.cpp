#include "numeric/linear.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bayeskit {

// Gauss–Jordan elimination, with the largest pivot of each column.
std::optional<std::vector<double>> solve_linear(SmallMatrix matrix, std::vector<double> right) {
  const std::size_t size = right.size();
  for (std::size_t column = 0; column < size; ++column) {
    for (std::size_t row = column + 1; row < size; ++row) {
      if (std::abs(matrix[row][column]) <= std::abs(matrix[column][column])) continue;
      std::swap(matrix[row], matrix[column]);
      std::swap(right[row], right[column]);
    }
    for (std::size_t row = 0; row < size; ++row) {
      if (row == column) continue;
      const double times = matrix[row][column] / matrix[column][column];
      for (std::size_t j = column; j < size; ++j) matrix[row][j] -= times * matrix[column][j];
      right[row] -= times * right[column];
    }
  }
  for (std::size_t row = 0; row < size; ++row) right[row] /= matrix[row][row];
  if (!std::ranges::all_of(right, [](double each) { return std::isfinite(each); })) return {};
  return right;
}

std::optional<double> inverse_diagonal(const SmallMatrix& matrix, std::size_t index, double most_inflation) {
  std::vector<double> unit(matrix.size());
  unit[index] = 1;
  const auto column = solve_linear(matrix, unit);
  if (!column || !((*column)[index] > 0) || !((*column)[index] * matrix[index][index] < most_inflation)) return {};
  return (*column)[index];
}

}  // namespace bayeskit
