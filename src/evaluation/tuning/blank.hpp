#pragma once

#include <functional>
#include <memory>

#include "classifier/model.hpp"

namespace bayeskit::evaluation {

// A model that reads a table as `fitted` does and has learnt nothing, without the cost of inferring its columns again.
// `family_of` gives each of a table's columns its family. A matrix's stay as they are.
std::unique_ptr<Model> blank_like(const Schema& fitted, Settings settings,
                                  const std::function<ColumnFamily(const Column&)>& family_of);

}  // namespace bayeskit::evaluation
