#pragma once

#include <functional>
#include <vector>

namespace bayeskit {

// Gives the value at a point, and writes the gradient there.
using Objective = std::function<double(const std::vector<double>& point, std::vector<double>& gradient)>;

// A local minimum of a smooth function, by L-BFGS. No coordinate moves by more than 1 in a step.
std::vector<double> minimise(const Objective& objective, std::vector<double> point);

}  // namespace bayeskit
