#include "table/blank_columns.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace bayeskit {

// The slot of a text cell never reads as NaN, since its upper half is a length.
void BlankColumns::find_in(const Block& block) {
  constexpr std::size_t few_columns = 32;
  const std::size_t width = block.width;
  is_filled_.clear();
  if (width < few_columns || block.rows < 2 || block.is_sparse()) return;
  const auto is_filled = [](double slot) { return !std::isnan(slot); };
  if (std::ranges::count_if(std::span(block.slots, few_columns), is_filled) > 2) return;
  is_filled_.resize(width);
  std::int64_t* const marks = is_filled_.data();
  for (const double *row = block.slots, *end = row + block.rows * width; row < end; row += width) {
    for (std::size_t j = 0; j < width; ++j) marks[j] |= is_filled(row[j]) ? -1 : 0;
  }
}

}  // namespace bayeskit
