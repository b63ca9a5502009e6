#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

namespace bayeskit {

struct Vertex {
  std::vector<double> at{};
  double value = -HUGE_VAL;
};

// A local maximum by Nelder and Mead's method, which needs no derivative. The function is −∞ where it has no value, and
// is never NaN. The climb ends when the heights of the simplex differ by less than `tolerance`. Its first steps are a
// tenth of each number, or of its entry in `sizes`.
Vertex climb_simplex(const std::function<double(std::span<const double>)>& function, const std::vector<double>& start,
                     double tolerance, std::span<const double> sizes = {});

}  // namespace bayeskit
