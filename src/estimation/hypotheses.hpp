#pragma once

#include "distributions/estimator.hpp"

namespace bayeskit::estimation {

struct WeighedHypothesis {
  Estimates parameters;
  Quantity prior;
  std::optional<Mass> likelihood;
  Quantity posterior;
};

// The three lists are filled only under a prior of hypotheses.
struct Posterior : Distribution {
  std::vector<WeighedHypothesis> hypotheses{};
  std::vector<std::size_t> most_likely{}, most_probable{};
};

// A prior on a finite list of points, for any family.
SharedShape hypotheses_shape(const HypothesesPrior& prior, const SamplingModel& model, const Place& place);

// For a posterior that came from `hypotheses_shape`. `constant` completes the likelihoods. It lists the first `most`.
Posterior weigh_hypotheses(const Shape& posterior, const std::optional<Mass>& constant, std::size_t most = SIZE_MAX);

}  // namespace bayeskit::estimation
