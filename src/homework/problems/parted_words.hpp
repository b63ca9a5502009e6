#pragma once

#include "support/input.hpp"

namespace bayeskit::homework {

struct TableAndQuery {
  Input table;
  Input query;
};

// A classify problem's table and query. Chinese exercises print documents with their words already parted, which the
// tokeniser would split further, so such documents become lists of words.
TableAndQuery with_words_parted(const Input& problem);

}  // namespace bayeskit::homework
