#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "evaluation/examples.hpp"

namespace bayeskit::evaluation {

// One way to put a column's cells into a few groups: its categories, or bins of its numbers. Missing cells are a group.
// There are fewer than 65,536 rows.
struct Grouping {
  std::size_t column = 0;  // its position among the inputs
  bool is_numeric = false;
  std::vector<double> cuts{};
  std::uint32_t size = 0;
  std::vector<std::uint16_t> group_of{};  // by row
};

Grouping categories(std::size_t column, std::span<const double> codes);
// Some dozens of bins of about equal counts. The functions below join them into wider ones.
Grouping narrow_bins(std::size_t column, std::span<const double> numbers);

// Keeps the cuts at these positions.
Grouping bins_at(const Grouping& narrow, std::span<const std::uint32_t> positions);
// At most `count` bins of about equal counts, moved along by `shift` of a bin, which lies between −½ and ½.
Grouping even_bins(const Grouping& narrow, std::size_t count, double shift = 0);
// The positions of the cuts that best tell the classes apart, each the best given those before it.
std::vector<std::uint32_t> telling_cuts(const Grouping& narrow, const Examples& examples, std::size_t most);

}  // namespace bayeskit::evaluation
