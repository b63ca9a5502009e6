#pragma once

#include "homework/marking/script.hpp"

namespace bayeskit::homework {

// A slip that reproduces an answer.
struct Finding {
  const Cause* cause;
  Index site;
};

// One for each cause, the nearest to the step first. Steps that the student answered are taken as answered.
std::vector<Finding> find_slips(const Worksheet& sheet, Index index, const Response& response, const OwnAnswers& own);

// The mark of a figure that earned nothing, with whatever slips would give it.
Mark diagnose(const Script& script, const Script::Entry& entry);

}  // namespace bayeskit::homework
