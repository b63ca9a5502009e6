#pragma once

#include "evaluation/decisions/rule.hpp"

namespace bayeskit::decisions {

struct ErrorRates {
  struct OfClass {
    Label label;
    Quantity error_rate{};  // P(another class is decided | this one)
  };
  Quantity overall;
  std::vector<OfClass> classes;
  Quantity undecided;                     // of a loss's decisions that are no class
  std::optional<Quantity> expected_loss;  // under a loss
};

// Of deciding by these columns: one numeric column, or any that are discrete.
ErrorRates error_rates(const Rule& rule, std::span<const Feature> features);

}  // namespace bayeskit::decisions
