#pragma once

#include <functional>

#include "evaluation/stored_rows.hpp"

namespace bayeskit::evaluation {

using HeldOutVisitor = std::function<void(const Statistics& others, const StoredRows& fold)>;

// Visits each fold with the statistics of `base` and all the other folds. It subtracts only whole counts of words,
// which is exact: subtracting anything else could lose a variance or a small count.
void hold_out(const Schema& schema, Statistics base, std::span<const StoredRows> folds, const HeldOutVisitor& visit);

}  // namespace bayeskit::evaluation
