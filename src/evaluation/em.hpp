#pragma once

#include "classifier/model.hpp"

namespace bayeskit {

struct EmResult {
  std::unique_ptr<Model> model;
  std::vector<double> trace;  // the log-likelihood plus the logarithm of the smoothing prior, after each step
  bool converged = false;
  Notes notes;
};

// Expectation–maximisation: each row without a label gets its posterior as a soft label, and the model is counted
// again. Takes the options of `fit` or `fitMatrix`, and `classes`, `maxIterations`, `tolerance`, `restarts` and `seed`.
EmResult fit_em(Table& table, const Input& options);

}  // namespace bayeskit
