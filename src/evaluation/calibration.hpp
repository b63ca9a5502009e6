#pragma once

#include "evaluation/folds.hpp"

namespace bayeskit::evaluation {

struct Calibration {
  struct Change {
    double before;
    double after;
  };
  ByName<double> weights;  // by factor
  double prior_weight = 1;
  Change log_loss{};  // on the folds
  Change accuracy{};
};

// Gives the model the weights that lower its held-out log loss without costing accuracy.
Calibration calibrate(Model& model, Table& table, const FoldOptions& options = {});

}  // namespace bayeskit::evaluation
