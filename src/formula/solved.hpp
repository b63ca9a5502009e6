#pragma once

#include <optional>

#include "formula/values.hpp"

namespace bayeskit {

// A result, with its closed form if it is irrational and has one.
struct Solved : Quantity {
  Solved(const Quantity& number = 0) : Quantity(number) {}
  std::optional<algebra::Expr> closed_form{};
};

// The number as this formula gives it on these figures, if the two agree: as a fraction, or with its closed form.
Solved settle(const Quantity& number, const std::optional<algebra::Expr>& formula, const algebra::Values& values = {});

}  // namespace bayeskit
