#pragma once

#include "homework/sheet/worksheet.hpp"

// A worksheet as people read it. The types named here are those of bindings/js/homework/results.ts.
namespace bayeskit::homework {

// A step's answer, whose text passes marking.
Math answer_of(const Step& step);
// The calculation and the answer, without the title.
Math working_of(const Step& step);
Math equation_of(const Step& step);  // with it

Value prompt_of(const Step& step);                         // a Prompt
Value hints_of(const Worksheet& sheet, const Step& step);  // Hints
Value solution_of(const Worksheet& sheet);                 // a Solution

// Documents, with each step's working or with a blank for it.
Value documents_of(const Worksheet& sheet, bool with_working);

}  // namespace bayeskit::homework
