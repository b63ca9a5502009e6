#pragma once

#include <optional>
#include <vector>

#include "evaluation/tuning/layout.hpp"

namespace bayeskit::evaluation {

// Says what sets a tuned model apart, step by step, and shares out among the steps what was gained by `last`.
// `power` is that of a step which has one for everything.
std::vector<Choice> describe(const Schema& tuned, const TuningPlan& tuning, std::optional<Choice> text,
                             const Steps& steps, Steps::Step last, double power);

}  // namespace bayeskit::evaluation
