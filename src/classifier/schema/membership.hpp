#pragma once

#include <span>
#include <vector>

#include "distributions/moments.hpp"

namespace bayeskit {

// Which rows of a batch belong to which class, and how much. A row with a soft label belongs to several.
struct Membership {
  std::vector<std::vector<WeightedRow>> by_class;  // each in row order, and without rows of weight zero
  std::vector<std::uint32_t> unlabelled;

  void clear();
  void add(std::size_t class_id, WeightedRow member);
  // From each row's code among the labels.
  void assign(std::span<const std::uint32_t> codes, std::span<const double> weights, std::size_t classes);
  void keep_first(std::size_t rows);
};

}  // namespace bayeskit
