#pragma once

#include <optional>
#include <vector>

#include "evaluation/examples.hpp"
#include "evaluation/folds.hpp"
#include "evaluation/held_out.hpp"

namespace bayeskit::evaluation {

// Predicts each row from the other folds.
HeldOut cross_validate(const Specification& specification, Table& table, const FoldOptions& options = {});
// The same for several settings or weights of the folds' schema, which share the counting.
std::vector<HeldOut> cross_validate(std::span<const Specification> specifications, const Folds& folds);

struct AlphaOptions {
  FoldOptions folds{};
  std::vector<NonNegative> alphas{0.01, 0.03, 0.1, 0.3, 1, 3, 10};
  // Log loss would take a large α for its timid probabilities, whatever it costs in accuracy.
  Criterion by = Criterion::accuracy;
};

struct AlphaChoice {
  struct Tried {
    double alpha;
    double accuracy;
    double log_loss;
  };
  double alpha = 0;
  std::vector<Tried> tried;
};

AlphaChoice choose_alpha(const Specification& specification, Table& table, const AlphaOptions& options = {});

}  // namespace bayeskit::evaluation
