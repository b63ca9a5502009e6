#pragma once

#include "homework/render/results.hpp"

// What a student is told.
namespace bayeskit::homework {

Feedback feedback_of(const Mark& mark);
ConventionMatch convention_match(const Convention& convention, bool rounded);

// A cause as a sentence.
Text describe(const Cause& cause);

}  // namespace bayeskit::homework
