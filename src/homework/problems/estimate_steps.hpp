#pragma once

#include "estimation/estimation.hpp"
#include "homework/problems/kinds.hpp"

// What the kinds of problem that rest on an Estimation share.
namespace bayeskit::homework {

// Reads { kind, data, options }.
estimation::Estimation read_estimation(const Input& problem);

// Adds a step for each MLE, with its slips. `estimators` has, by parameter, a step from which it may be carried.
void add_mle_steps(Worksheet& sheet, const estimation::Estimation& estimation, const Detail& detail,
                   std::span<const Index> estimators = {});
// The wrong values of one parameter's MLE that have a name.
std::vector<Slip> mle_slips(const estimation::Estimation& estimation, const estimation::Named& estimate);

// The other ways of reading these options' parameters.
void add_estimate_conventions(Worksheet& sheet, const Value& options);

// Such as λ for "rate".
Math parameter_symbol(const estimation::Estimation& estimation, std::string_view name);
Math from_latex(const std::string& latex);
// The data, the family and the prior in words.
Text describe_estimation(const Input& problem);

}  // namespace bayeskit::homework
