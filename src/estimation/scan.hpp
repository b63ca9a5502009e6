#pragma once

#include <span>
#include <vector>

// The loops of estimation that touch every value.
namespace bayeskit::estimation {

struct Extent {
  double least;
  double greatest;
  bool has_nan;
};

Extent extent_of(std::span<const double> values);
bool are_whole(std::span<const double> values);
void take_logarithms(std::span<const double> values, double* logarithms);
// Writes codes[value] for each value, and says how many: it stops at one that is no position there, or whose code is NaN.
std::size_t look_up(std::span<const double> values, std::span<const double> codes, double* found);
// Adds each weight, or 1, to counts[value]. The values are whole, and positions in `counts`.
void count_values(std::span<const double> values, std::span<const double> weights, std::span<double> counts);

}  // namespace bayeskit::estimation
