#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "formula/formula.hpp"

namespace bayeskit::formula {

// A line of working, such as "P(x) = 14/15 (0.933)", without its names and words.
struct Line {
  std::vector<std::vector<Formula::Node>> sides;  // in order, and at least one
  bool ends_in_check = false;                     // whether the last is a check value in brackets
};

// Fails as a Formula does where the last side cannot be read, or the line denies it or offers a choice.
Line read_line(std::string_view text, const Notation& notation);

}  // namespace bayeskit::formula
