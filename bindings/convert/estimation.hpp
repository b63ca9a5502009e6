#pragma once

#include "convert/math.hpp"
#include "estimation/models.hpp"
#include "estimation/plots.hpp"
#include "estimation/report.hpp"

namespace bayeskit::convert {

// An array crosses with its gaps and infinities, since what they mean depends on the family.
template <>
struct Leaf<estimation::RawData> {
  static constexpr std::uint8_t kinds = arrays;
  static estimation::RawData read(const Input& input) {
    estimation::RawData labels;
    for (const Input& item : input.items())
      labels.push_back(item && !item.value().is_number() ? Leaf<Label>::read(item) : label_of(item.value()));
    return labels;
  }
};

template <>
struct Leaf<estimation::Mass> {
  static constexpr std::uint8_t kinds = objects;
  static Value write(const estimation::Mass& mass) { return Value(mass.value).set("log", mass.log); }
};

BAYESKIT_STRUCT(Bernoulli, success);
BAYESKIT_STRUCT(Binomial, trials);
BAYESKIT_STRUCT(Categorical, levels);
BAYESKIT_STRUCT(Gamma, known_shape);
BAYESKIT_STRUCT(Gaussian, known_mean, known_variance, known_standard_deviation);
BAYESKIT_STRUCT(Geometric, (from, defaulted));
BAYESKIT_STRUCT(LogNormal, known_log_mean, known_log_variance);
BAYESKIT_STRUCT(Uniform, known_min, known_max);
BAYESKIT_STRUCT(Weibull, known_shape);
BAYESKIT_STRUCT(estimation::PieceOption, on, is);
BAYESKIT_STRUCT(estimation::CustomFamily, parameter, range, parameters, probabilities, density, cdf, support, discrete,
                whole, normalise, (constants, defaulted));
BAYESKIT_TAGGED(estimation::FamilyOptions, "family");

BAYESKIT_STRUCT(estimation::BetaPrior, alpha, beta);
BAYESKIT_STRUCT(estimation::DirichletPrior, alpha);
BAYESKIT_STRUCT(estimation::GammaPrior, shape, rate, scale);
BAYESKIT_STRUCT(estimation::NormalPrior, mean, variance, standard_deviation);
BAYESKIT_STRUCT(estimation::InverseGammaPrior, shape, scale);
BAYESKIT_STRUCT(estimation::NormalInverseGammaPrior, mean, kappa, shape, scale);
BAYESKIT_STRUCT(estimation::ParetoPrior, shape, scale);
BAYESKIT_STRUCT(estimation::HypothesesPrior, values, probabilities);
BAYESKIT_STRUCT(estimation::FormulaPrior, density);
BAYESKIT_STRUCT(estimation::UnknownPrior, family);
BAYESKIT_TAGGED(estimation::Prior, "family");

BAYESKIT_STRUCT(estimation::SampleSummary, counts, n, sum, mean, sum_of_squares, sum_of_squared_deviations, variance,
                unbiased_variance, min, max, successes, failures, sum_of_logs, sum_of_squared_logs,
                sum_of_log_complements);
BAYESKIT_STRUCT(estimation::EstimateOptions, prior, weights, (level, defaulted), predict_at, (family, flat));
BAYESKIT_STRUCT(estimation::PlotOptions, prior, weights, (level, defaulted), predict_at, points, (window, defaulted),
                (family, flat));
BAYESKIT_STRUCT(estimation::SampleOptions, (parameters, defaulted), n, (seed, defaulted), ranges, (family, flat));
BAYESKIT_STRUCT(estimation::SimulateOptions, prior, (parameters, defaulted), n, (seed, defaulted), (repeats, defaulted),
                ranges, (family, flat));

BAYESKIT_STRUCT(estimation::Interval, lower, upper);
BAYESKIT_STRUCT(estimation::Line, symbols, numbers);
BAYESKIT_STRUCT(estimation::DerivationStep, step, title, explanation, equations);
BAYESKIT_STRUCT(estimation::WeighedHypothesis, parameters, prior, likelihood, posterior);
BAYESKIT_STRUCT(estimation::Posterior, family, parameters, (hypotheses, null_if_empty | omitted),
                (most_likely, null_if_empty | omitted), (most_probable, null_if_empty | omitted));
BAYESKIT_STRUCT(estimation::Prediction, value, probability);
BAYESKIT_STRUCT(estimation::Predictive, family, parameters, at);
BAYESKIT_STRUCT(estimation::ShownPenalty, kind, explanation, equation, values);
BAYESKIT_STRUCT(estimation::Objective, loss, regularizer, total, penalty);
BAYESKIT_STRUCT(estimation::Estimate, family, parameters, formulas, n, (mle, null_if_empty), (map, null_if_empty),
                (posterior_mean, null_if_empty), (moments, null_if_empty), unbiased_variance, posterior,
                (posterior_variance, null_if_empty), (credible_interval, null_if_empty), evidence, predictive,
                objective, (fisher_information, null_if_empty), (standard_error, null_if_empty), level,
                (confidence_interval, null_if_empty), (wald_interval, null_if_empty), log_likelihood, aic, bic,
                derivation, (map_derivation, null_if_empty), notes);

BAYESKIT_STRUCT(estimation::Curve, parameter, (x, float64), (likelihood, float64), (log_likelihood, float64),
                (prior, float64 | null_if_empty), (posterior, float64 | null_if_empty));
BAYESKIT_STRUCT(estimation::Grid, parameters, (x, float64), (y, float64), (likelihood, float64),
                (prior, float64 | null_if_empty), (posterior, float64 | null_if_empty));
BAYESKIT_STRUCT(estimation::Ring, surface, share, (x, float64), (y, float64));
BAYESKIT_STRUCT(estimation::Contours, parameters, (x, null_if_empty), (y, null_if_empty), rings);
BAYESKIT_STRUCT(estimation::Path, n, mle, (map, null_if_empty), (posterior_mean, null_if_empty));
BAYESKIT_STRUCT(estimation::SamplingDistribution, estimator, parameter, truth, (values, float64), mean, bias,
                mean_squared_error);

BAYESKIT_STRUCT(Phrase, (english, 0, "en"), (chinese, 0, "zh"));
BAYESKIT_STRUCT(ParameterDescription, name, symbol, title, lower, upper);
BAYESKIT_STRUCT(estimation::FamilyDescription, title, parameters, support, outcomes, priors, notation, needs, lower,
                upper);

inline estimation::Data read_data(const Input& data) {
  if (!data.value().is_list() && !data.value().is_object())
    data.reject({"an array of values, or a summary", "观测值数组或汇总量"});
  return read<estimation::Data>(data);
}

}  // namespace bayeskit::convert
