#pragma once

#include <cmath>
#include <span>

#include "distributions/moments.hpp"

// The loops of estimation that touch every value.
namespace bayeskit::estimation {

// What one pass finds out about some values, each counted once.
struct Scan {
  double least;
  double greatest;
  Moments moments;

  // Whether no value is NaN, infinite, or so large that its square overflows.
  [[nodiscard]] bool is_finite() const { return std::isfinite(moments.gross); }
};

// The classifier's `accumulate` works across columns. This works along one, and finds its ends in the same pass.
Scan scan(std::span<const double> values);
bool are_whole(std::span<const double> values);
// Of positive values, the least of which is given.
void take_logarithms(std::span<const double> values, double least, double* logarithms);
// Writes codes[value] for each value, and says how many: it stops at one that is no position there, or whose code is
// NaN.
std::size_t look_up(std::span<const double> values, std::span<const double> codes, double* found);
// Adds each weight, or 1, to counts[value]. The values are whole, and positions in `counts`.
void count_values(std::span<const double> values, std::span<const double> weights, std::span<double> counts);

}  // namespace bayeskit::estimation
