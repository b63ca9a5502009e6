#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formula/formula.hpp"
#include "numeric/quantity.hpp"

namespace bayeskit {

// A number as a student wrote it.
struct Written {
  Quantity value;
  // For a lone decimal such as 0.43, 43% or 4.3×10⁻¹, what its last digit is worth: 1/100. A fraction or a
  // calculation claims to be exact, and has none.
  std::optional<Quantity> unit{};
  int digits = 0;                   // significant ones, where there is a unit
  std::vector<Written> decimals{};  // those that a calculation is made of
};

// Every numeric side of a line of working, in order, and at least one. "P(x) = 42/3 = 14" has two, since P(x) is a
// name, and so has "14/15 (0.933)". Fails as a Formula does, and on a hedge such as "p = 0.3 or p = 0.7".
std::vector<Written> read_sides(std::string_view text);

Written written_from(const Formula& formula);

}  // namespace bayeskit
