#pragma once

#include "formula/formula.hpp"

namespace bayeskit::estimation {

// ln|f| and its derivative. Products, powers and exponentials are taken apart first, so nothing underflows, and the
// derivative stays rational wherever it can.
template <Number N>
struct LogSlope {
  N log;
  N slope;
  int sign = 1;  // of f

  // −∞ where f is zero, and NaN where it is negative or undefined.
  [[nodiscard]] double log_value() const;
};

// The derivative is by the first variable, as it moves in `direction`, 1 or −1. At a corner the two differ.
template <Number N>
LogSlope<N> log_slope(const Formula& formula, std::span<const N> variables, int direction);

}  // namespace bayeskit::estimation
