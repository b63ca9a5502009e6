#pragma once

#include "classifier/learn/statistics.hpp"

namespace bayeskit {

// Drops words from every text column, leaving the counts that a fit without those words would have.
void prune_words(Schema& schema, Statistics& statistics, const PruneOptions& options);

}  // namespace bayeskit
