#pragma once

#include "classifier/learn/statistics.hpp"

namespace bayeskit {

// Adds another model's statistics, matching classes, columns and values by name. It teaches `schema` the new ones, and
// refuses a model whose columns or target differ.
void merge_statistics(Schema& schema, Statistics& statistics, const Schema& other_schema, const Statistics& other);

}  // namespace bayeskit
