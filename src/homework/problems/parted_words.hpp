#pragma once

#include "homework/problems/classify_problem.hpp"

namespace bayeskit::homework {

// Chinese exercises print documents with their words already parted, which the tokeniser would split further, so such
// documents become lists of words, in the table and in the query.
ClassifyProblem with_words_parted(ClassifyProblem problem);

}  // namespace bayeskit::homework
