#pragma once

#include <cstdint>
#include <span>

namespace bayeskit::evaluation {

// A column is cut into at most this many groups, the last of which stands for a missing cell.
constexpr std::uint8_t group_count = 16;
constexpr std::uint8_t missing_group = group_count - 1;

// Pearson's statistic for the tables of one or more strata, with the most that it could have been.
struct ChiSquared {
  double statistic = 0;
  double freedom = 0;
  double greatest = 0;

  // Adds the table of two columns' groups.
  void add(std::span<const std::uint8_t> left, std::span<const std::uint8_t> right);
  // Cramér's V, less what chance alone would give.
  [[nodiscard]] double strength() const;
  [[nodiscard]] bool is_perfect() const { return greatest > 0 && statistic >= greatest * (1 - 1e-9); }
};

}  // namespace bayeskit::evaluation
