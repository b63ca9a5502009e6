#pragma once

#include "homework/render/results.hpp"

// A worksheet as people read it.
namespace bayeskit::homework {

// A step's calculation and answer, without its title and with it.
Math working_of(const Step& step);
Math equation_of(const Step& step);

Prompt prompt_of(const Step& step);
Hints hints_of(const Worksheet& sheet, const Step& step);
Solution solution_of(const Worksheet& sheet);

// With each step's working, or with a blank for it.
Documents documents_of(const Worksheet& sheet, bool with_working);

}  // namespace bayeskit::homework
