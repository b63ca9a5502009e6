#pragma once

#include "estimation/estimation.hpp"
#include "estimation/hypotheses.hpp"

// Everything about one estimation. Whatever does not exist is empty, and `notes` says why. The declarations in
// bindings/js/estimation/results.ts describe each field.
namespace bayeskit::estimation {

struct DerivationStep {
  std::string_view step;
  Text title, explanation;
  std::vector<Equation> equations;
};
using Derivation = std::vector<DerivationStep>;

struct Prediction {
  Label value;
  Quantity probability;
};

struct Predictive : Distribution {
  std::vector<Prediction> at;
};

struct Objective {
  double loss, regularizer, total;
  Penalty penalty;
};

struct Estimate {
  std::string_view family;
  std::vector<std::string> parameters;
  Quantity n;
  Estimates mle, map, posterior_mean, moments, posterior_variance, fisher_information, standard_error;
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

Estimate report(const Estimation& estimation);
inline Estimate estimate(const Data& data, const EstimateOptions& options) { return report({data, options}); }

Derivation derive_mle(const Estimation& estimation);
Derivation derive_map(const Estimation& estimation);  // empty without a prior

}  // namespace bayeskit::estimation
