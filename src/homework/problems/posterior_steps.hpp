#pragma once

#include "classifier/explain/explanation.hpp"
#include "classifier/score/loss.hpp"
#include "homework/sheet/worksheet.hpp"

namespace bayeskit::homework {

// Adds the products, and all that follows from them: scores, evidence, posteriors, the label, risks and the decision.
void add_posterior_steps(Worksheet& sheet, const Explanation& explanation, const Loss& loss,
                         std::span<const Index> priors, std::vector<Step> products, const Detail& detail);

// Each decision's risk, and the least. `probabilities` are the posteriors of `explanation`, or without one the priors.
void add_risk_steps(Worksheet& sheet, const Loss& loss, const std::vector<Index>& probabilities,
                    const Explanation* explanation, const Detail& detail);

}  // namespace bayeskit::homework
