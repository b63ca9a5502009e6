#pragma once

#include "homework/sheet/problem.hpp"
#include "support/input.hpp"

// A kind of problem is one file with one of these functions, and a line in kinds.cpp. It checks the whole problem.
namespace bayeskit::homework {

Worksheet work_estimate(const Input& problem, const Detail& detail);
Worksheet work_given(const Input& problem, const Detail& detail);

// Checks its kind and its rounding. The rest is checked when it is worked.
Problem read_problem(const Input& problem);

// A problem with these changes to its options.
Value amended(const Value& problem, const Value& changes);

// A copy of an object without these fields.
Value without(const Value& object, Input::Names keys);

}  // namespace bayeskit::homework
