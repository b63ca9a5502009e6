#pragma once

#include "classifier/explanation.hpp"
#include "classifier/scoring/loss.hpp"
#include "homework/worksheet.hpp"

namespace bayeskit::homework {

// Adds the products, and all that follows from them: scores, evidence, posteriors, the label, risks and the decision.
void add_posterior_steps(Worksheet& sheet, const Explanation& explanation, const Loss& loss,
                         std::span<const Index> priors, std::vector<Step> products, const Detail& detail);

}  // namespace bayeskit::homework
