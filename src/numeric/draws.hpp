#pragma once

#include <span>

#include "numeric/random.hpp"

namespace bayeskit {

double draw_normal(Random& random);               // mean 0 and variance 1
double draw_exponential(Random& random);          // rate 1
double draw_gamma(Random& random, double shape);  // rate 1
double draw_poisson(Random& random, double rate);
double draw_binomial(Random& random, int trials, double probability);
// Fills `values` with positions among these probabilities.
void draw_levels(Random& random, std::span<const double> probabilities, std::span<double> values);

}  // namespace bayeskit
