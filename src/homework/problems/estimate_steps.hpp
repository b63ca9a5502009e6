#pragma once

#include "estimation/estimation.hpp"
#include "homework/problems/kinds.hpp"

// What the kinds of problem that rest on an Estimation share.
namespace bayeskit::homework {

// Adds a step for each MLE, with its slips. `estimators` has, by parameter, a step from which it may be carried.
void add_mle_steps(Worksheet& sheet, const estimation::Estimation& estimation, const Detail& detail,
                   std::span<const Index> estimators = {});
// The wrong values of one parameter's MLE that have a name.
std::vector<Slip> mle_slips(const estimation::Estimation& estimation, const estimation::Named& estimate);

// The other ways of reading these options' parameters.
void add_estimate_conventions(Worksheet& sheet, const Value& options);

// Such as λ for "rate".
Math parameter_symbol(const estimation::Estimation& estimation, std::string_view name);

// Gives the estimates' steps their formulas, closed forms and reasons.
void show_estimates(Worksheet& sheet, const estimation::Estimation& estimation);
// The steps about functions of the parameters, such as the posterior mean of 2λ, from the estimates in the sheet.
void add_function_steps(Worksheet& sheet, const estimation::Estimation& estimation, const std::string& function,
                        const Place& place, bool is_listed);

}  // namespace bayeskit::homework
