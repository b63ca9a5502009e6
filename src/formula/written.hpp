#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "numeric/quantity.hpp"

namespace bayeskit {

// A number as a student wrote it.
struct Written {
  Quantity value;
  // For a lone decimal such as 0.43, 43% or 4.3×10⁻¹, what its last digit is worth: 1/100. A fraction or a
  // calculation claims to be exact, and has none.
  std::optional<Quantity> unit{};
  int digits = 0;  // significant ones, where there is a unit
};

// Fails as a Formula does. `decimals` receives those that a calculation is made of.
Written read_written(std::string_view text, std::vector<Written>* decimals = nullptr);

}  // namespace bayeskit
