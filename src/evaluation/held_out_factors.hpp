#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "evaluation/examples.hpp"
#include "evaluation/folds.hpp"

namespace bayeskit::evaluation {

// Factors whose logarithms are summed, by their positions in Schema::factors.
using Bundle = std::vector<std::size_t>;

// The parts of each row's held-out score, under the specification's weights. Rows come fold by fold.
struct HeldOutFactors {
  Examples examples;                // with weights scaled to a mean of 1
  double mean_weight = 1;           // before that
  std::vector<std::size_t> starts;  // of each fold, and then the end
  Logs prior;
  std::vector<Logs> bundles;

  [[nodiscard]] Logs scores() const;
  // The examples without the rows of one fold, or with only those. Folds past the last have no rows.
  [[nodiscard]] Examples outside(std::size_t fold) const;
  [[nodiscard]] Examples inside(std::size_t fold) const;
};

// Of a random `share` of the rows. All of them are learnt from.
HeldOutFactors held_out_factors(const Specification& specification, const Folds& folds, std::span<const Bundle> bundles,
                                double share = 1);

}  // namespace bayeskit::evaluation
