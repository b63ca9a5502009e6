#pragma once

#include "estimation/options.hpp"

namespace bayeskit::estimation {

// The names in the prior, and those in `truth`, declare a categorical's levels.
std::shared_ptr<SamplingModel> make_model(const EstimateOptions& options, const Place& place,
                                          const ParameterValues& truth = {});

// The values in the order of the model's parameters. Fails unless they make a distribution.
Point checked_point(const SamplingModel& model, const ParameterValues& values, const Place& place);

struct FamilyDescription {
  Phrase title;
  std::vector<ParameterDescription> parameters;  // none for a categorical, whose parameters are its values
  Phrase support;
  std::string_view outcomes;                   // "labels", "whole" or "real"
  std::vector<std::string_view> priors;        // conjugate, where no parameter is known
  std::optional<std::string_view> notation{};  // as the N of N(0, 1)
  std::vector<std::string_view> needs{};       // the options that have no default
  // The ends of the support. One that moves with a parameter or an option is infinite.
  double lower = -HUGE_VAL;
  double upper = HUGE_VAL;
};

// Every family but the custom one.
ByName<FamilyDescription> describe_families();

}  // namespace bayeskit::estimation
