#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace bayeskit {

// Sums of logarithms that are equal on paper differ in their last bits. Anything this close to `top` ties with it.
inline double tie_tolerance(double top) { return 1e-13 * (10 + std::abs(top)); }

// Turns rows of log scores, each padded to whole pairs, into unpadded rows of probabilities, in place. `best` gets the
// first of each row's top classes, or −1 with probabilities of zero when every score is zero. `log_evidence`, if
// given, gets the logarithm of each row's sum.
void softmax(double* scores, std::size_t rows, std::size_t classes, std::int32_t* best, double* log_evidence = nullptr);

// Only the `best` of softmax, for one row.
std::int32_t first_top(const double* scores, std::size_t classes);

}  // namespace bayeskit
