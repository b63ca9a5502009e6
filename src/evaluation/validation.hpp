#pragma once

#include "evaluation/folds.hpp"

namespace bayeskit {

// Each row's prediction by a model that has not seen it. Classes go by their position in `classes`.
struct HeldOut {
  std::vector<Value> classes;
  std::vector<Value> answers;  // the classes, then any other decisions of a loss
  std::size_t folds = 0;
  std::vector<double> probabilities;  // row by row
  // For each probability too small for a double: its position in `probabilities`, then its logarithm.
  std::vector<double> underflows;
  std::vector<std::int32_t> best;  // a position in `answers`, or negative
  std::vector<double> truth;       // −1 for a row without a label
  std::vector<double> weights;
  double log_loss = 0;  // summed over the rows
};

// Reads the options `folds` and `seed`.
HeldOut cross_validate(Model& model, Table& table, const Input& options);

// Also reads `alphas` and `by`, and gives { alpha, tried }.
Value choose_alpha(Model& model, Table& table, const Input& options);

}  // namespace bayeskit
