#pragma once

#include "homework/sheet/worksheet.hpp"

// A kind of problem is one file with one of these functions, and a line in kinds.cpp. It checks the whole problem.
namespace bayeskit::homework {

Worksheet work_classify(const Input& problem, const Detail& detail);
Worksheet work_estimate(const Input& problem, const Detail& detail);
Worksheet work_derivation(const Input& problem, const Detail& detail);
Worksheet work_given(const Input& problem, const Detail& detail);
Worksheet work_letters(const Input& problem, const Detail& detail);

}  // namespace bayeskit::homework
