#pragma once

#include "classifier/model.hpp"

namespace bayeskit {

// Gives each column the power that minimises the held-out log loss. One temperature for all would tame a copied column
// only by muting the honest ones too. Reads the options `folds` and `seed`, and gives { weights, logLoss }.
Value calibrate(Model& model, Table& table, const Input& options);

}  // namespace bayeskit
