#pragma once

#include "estimation/estimation.hpp"
#include "homework/problems/estimate_problem.hpp"

// What the kinds of problem that rest on an Estimation share.
namespace bayeskit::homework {

extern const StepKind mle_step;

// Builds the steps of one kind of estimate.
struct EstimateGroup {
  Worksheet& sheet;
  const estimation::Estimation& estimation;
  const Detail& detail;
  const StepKind& kind;
  std::string_view title;
  const estimation::Shape* peak_of = nullptr;  // whose peak the estimates are
  bool is_listed = true;

  // The new steps come last in the sheet, in the order of `estimates`.
  [[nodiscard]] std::span<Step> add(const estimation::Estimates& estimates) const;
};

bool is_variance(const estimation::Estimation& estimation, std::string_view parameter);
// The mistake of giving the same parameter's estimate from among `others`.
void add_slip(Step& step, const Cause& cause, const estimation::Estimates& others);

// Adds a step for each MLE, with its slips. `estimators` has, by parameter, a step from which it may be carried.
void add_mle_steps(Worksheet& sheet, const estimation::Estimation& estimation, const Detail& detail,
                   std::span<const Index> estimators = {});
// The wrong values of one parameter's MLE that have a name.
std::vector<Slip> mle_slips(const estimation::Estimation& estimation, const estimation::Named& estimate);

// The posterior's parameters, the MAP, and the posterior's mean and variance.
void add_posterior_steps(Worksheet& sheet, const estimation::Estimation& estimation, const Detail& detail);
// The other ways of reading the problem's options.
void add_conventions(Worksheet& sheet, const EstimateProblem& problem);

// Such as λ for "rate".
Math parameter_symbol(const estimation::Estimation& estimation, std::string_view name);

// Gives the estimates' steps their formulas, closed forms and reasons.
void show_estimates(Worksheet& sheet, const estimation::Estimation& estimation);
// The steps about functions of the parameters, such as the posterior mean of 2λ, from the estimates in the sheet.
void add_function_steps(Worksheet& sheet, const estimation::Estimation& estimation, const std::string& function,
                        const Place& place, bool is_listed);

}  // namespace bayeskit::homework
