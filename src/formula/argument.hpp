#pragma once

#include "formula/maximum.hpp"

namespace bayeskit::algebra {

// Says how a parameter's solution follows from its derivative. It speaks of the data's figures if the style has any,
// and otherwise in letters. `at_peak` is `values` with the parameters at the maximum.
Text argument_for(const Maximum::Parameter& found, const Statement::Parameter& parameter, const Values& values,
                  const Values& at_peak, const Style& style);

}  // namespace bayeskit::algebra
