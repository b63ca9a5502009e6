#pragma once

#include "formula/formula.hpp"

namespace bayeskit::estimation {

// ln|f| and its derivative. Products, powers, exponentials and their sums are taken apart first, so nothing underflows,
// and the derivative stays rational wherever it can.
template <Number N>
struct LogSlope {
  N log;
  N slope;
  int sign = 1;  // of f

  // −∞ where f is zero, and NaN where it is negative or undefined.
  [[nodiscard]] double log_value() const;
};

// The derivative is taken as each variable moves at its speed in `motion`. Those past its end stay still. At a corner,
// the opposite motion does not give the opposite slope.
template <Number N>
LogSlope<N> log_slope(const Formula& formula, std::span<const N> variables, std::span<const N> motion);

}  // namespace bayeskit::estimation
