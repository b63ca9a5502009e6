#pragma once

#include "classifier/model.hpp"

namespace bayeskit {

// Chi-squared tests of each pair of columns, within the classes and overall. Reads the options `columns` and `count`,
// and gives { pairs, notes }.
Value dependence(Model& model, Table& table, const Input& options);

}  // namespace bayeskit
