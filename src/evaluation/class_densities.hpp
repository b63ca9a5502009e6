#pragma once

#include "classifier/model.hpp"

namespace bayeskit {

// Each class's density of a numeric column at evenly spaced points. Reads the options `range` and `points`.
Value class_densities(Model& model, const Input& column, const Input& options);

}  // namespace bayeskit
