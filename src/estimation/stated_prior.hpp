#pragma once

#include "distributions/estimator.hpp"

namespace bayeskit::estimation {

// A prior in symbols.
struct StatedPrior {
  algebra::Expr density;  // up to a constant factor
  std::vector<Letter> letters;
  std::vector<algebra::Statement::Parameter> parameters;  // with their ranges cut to where the prior has weight
};

// The prior must suit the family, whose own letters are `taken`. Nothing for a list of hypotheses.
std::optional<StatedPrior> state_prior(const Prior& prior, const algebra::Statement& family,
                                       std::span<const Letter> taken);

}  // namespace bayeskit::estimation
