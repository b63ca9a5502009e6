#pragma once

#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <string_view>

#include "support/message.hpp"

namespace bayeskit::fuzz {

// Each target defines this. It may refuse its input with an Error, and anything else that goes wrong is a finding.
void exercise(std::string_view input);

inline void require(bool holds, std::source_location place = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: this does not hold\n", place.file_name(), place.line());
  std::abort();
}

// Whether `work` ran without being refused. A refusal must explain itself in both languages.
template <class Work>
bool attempt(Work work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    require(!error.note().code.empty() && !error.note().message.english.empty() &&
            !error.note().message.chinese.empty());
    return false;
  }
}

}  // namespace bayeskit::fuzz
