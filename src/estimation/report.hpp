#pragma once

#include "estimation/derivation.hpp"
#include "estimation/hypotheses.hpp"

// Everything about one estimation. Whatever does not exist is empty, and `notes` says why. The declarations in
// bindings/js/estimation/results.ts describe each field.
namespace bayeskit::estimation {

struct Prediction {
  Label value;
  Quantity probability;
};

struct Predictive : Distribution {
  std::vector<Prediction> at;
};

struct ShownPenalty : Penalty {
  Line equation;
};

struct Objective {
  double loss, regularizer, total;
  ShownPenalty penalty;
};

struct Estimate {
  std::string_view family;
  std::vector<std::string> parameters;
  std::vector<Math> formulas;  // of a custom family, as it was read
  Quantity n;
  ByName<Solved> mle, map, moments, standard_error;
  Estimates posterior_mean, posterior_variance, fisher_information;
  ByName<Interval> credible_interval, confidence_interval, wald_interval;
  double level = 0;
  std::optional<Quantity> unbiased_variance;
  std::optional<Posterior> posterior;
  std::optional<Mass> evidence;
  std::optional<Predictive> predictive;
  std::optional<Objective> objective;
  std::optional<double> log_likelihood, aic, bic;
  Derivation derivation, map_derivation;
  Notes notes;
};

// It needs a proper posterior. A value whose integral cannot be trusted is left out, with a note.
std::vector<Prediction> predict(const Estimation& estimation, const RawData& values, Notes& notes);

Estimate report(const Estimation& estimation);
inline Estimate estimate(const Data& data, const EstimateOptions& options) { return report({data, options}); }

}  // namespace bayeskit::estimation
