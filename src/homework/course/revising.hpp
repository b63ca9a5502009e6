#pragma once

#include <optional>
#include <vector>

#include "homework/course/worked_question.hpp"

// What in one revision answers to what in another.
namespace bayeskit::homework {

// For each question of `from`, its position in `to`, unless it has been withdrawn.
std::vector<std::optional<std::size_t>> counterparts(const Revision& from, const Revision& to);

// For each answer, the same answer to the step of `to` that asks the same thing, if one does. A step may have been
// renamed, but must be worked out from the same numbers.
std::vector<std::optional<Answer>> carried_over(const std::vector<Answer>& answers, const WorkedQuestion& from,
                                                const WorkedQuestion& to);

}  // namespace bayeskit::homework
