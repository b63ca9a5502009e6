#pragma once

#include "distributions/estimator.hpp"

namespace bayeskit::estimation {

constexpr std::string_view hypotheses_name = "hypotheses";

// A prior on a finite list of points, for any family. `likelihood` lends its symbols.
SharedShape read_hypotheses(const Input& prior, const Model& model, const SharedShape& likelihood);

// { hypotheses, mostLikely, mostProbable } of a posterior that came from one. `constant` completes the likelihoods.
Value list_hypotheses(const Shape& posterior, const std::optional<Mass>& constant);

}  // namespace bayeskit::estimation
