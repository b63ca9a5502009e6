#pragma once

#include "estimation/estimation.hpp"

// Data for plots, in the forms of bindings/js/estimation/results.ts.
namespace bayeskit::estimation {

// These read the options `points` and `window`.
Value curves(const Estimation& estimation);
Value grid(const Estimation& estimation);

// The estimates as the rows of `data` accumulate.
Value path(Table& data, const Input& options);

Value draw_sample(const Input& options);
// Each estimator's values over repeated samples.
Value simulate(const Input& options);

}  // namespace bayeskit::estimation
