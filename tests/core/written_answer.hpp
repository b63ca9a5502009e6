#pragma once

#include <string_view>

#include "formula/formula.hpp"
#include "formula/written.hpp"

namespace bayeskit {

// The last side of an answer that is no check value.
inline Written read_written(std::string_view text) { return written_from(Formula(text, {.answer = true})); }

}  // namespace bayeskit
