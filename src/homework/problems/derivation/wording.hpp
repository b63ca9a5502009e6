#pragma once

#include <string>

#include "homework/problems/derivation/study.hpp"

// How a problem in formulas is put to the student.
namespace bayeskit::homework {

// The sample, the distribution, the letters and the prior. `data` is null for a problem in letters.
Text describe_question(const Study& study, const estimation::Data* data);

// What an answer may be written in: the sample's statistics, with or without the parameters, or the parameters alone.
Text explain_notation(const Study& study, bool with_parameters);
Text explain_parameter_notation(const Study& study);

// Such as "0 < θ < 1" or "x > 0", and with no finite end the name alone.
std::string between(const Posed& posed, const algebra::Expr& lower, const std::string& name,
                    const algebra::Expr& upper);

}  // namespace bayeskit::homework
