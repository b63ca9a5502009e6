#include "evaluation/contingency.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace bayeskit::evaluation {

void ChiSquared::add(std::span<const std::uint8_t> left, std::span<const std::uint8_t> right) {
  std::array<std::array<std::uint16_t, group_count>, group_count> counts{};
  std::uint8_t last = 0;
  for (std::size_t row = 0; row < left.size(); ++row) {
    ++counts[left[row]][right[row]];
    last |= static_cast<std::uint8_t>(((left[row] + 1) | (right[row] + 1)) & missing_group);
  }
  const std::size_t groups = last;  // no fewer than there are
  std::array<double, group_count> row_totals{};
  std::array<double, group_count> column_totals{};
  double total = 0;
  for (std::size_t i = 0; i < groups; ++i) {
    for (std::size_t j = 0; j < groups; ++j) {
      row_totals[i] += counts[i][j];
      column_totals[j] += counts[i][j];
    }
    total += row_totals[i];
  }
  const auto used = [](const auto& totals) {
    return static_cast<double>(std::ranges::count_if(totals, [](double n) { return n > 0; })) - 1;
  };
  if (std::min(used(row_totals), used(column_totals)) < 1) return;
  double sum = 0;
  for (std::size_t i = 0; i < groups; ++i) {
    for (std::size_t j = 0; j < groups; ++j) {
      if (counts[i][j] > 0)
        sum += static_cast<double>(counts[i][j]) * counts[i][j] / (row_totals[i] * column_totals[j]);
    }
  }
  statistic += std::max(0.0, total * (sum - 1));
  freedom += used(row_totals) * used(column_totals);
  greatest += total * std::min(used(row_totals), used(column_totals));
}

double ChiSquared::strength() const {
  if (is_perfect()) return 1;
  return statistic > freedom ? std::sqrt((statistic - freedom) / (greatest - freedom)) : 0;
}

}  // namespace bayeskit::evaluation
