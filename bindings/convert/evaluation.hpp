#pragma once

#include "convert/classifier.hpp"
#include "evaluation/calibration.hpp"
#include "evaluation/class_densities.hpp"
#include "evaluation/decisions/boundary.hpp"
#include "evaluation/decisions/error_rate.hpp"
#include "evaluation/dependence.hpp"
#include "evaluation/em.hpp"
#include "evaluation/metrics.hpp"
#include "evaluation/tuning/tune.hpp"
#include "evaluation/validation.hpp"

namespace bayeskit::convert {

// JavaScript gives a model's options and a call's own in one object.
template <class Options, class Own>
struct Together {
  Options model;
  Own own;
};
using TuneTable = Together<FitOptions, evaluation::TuneSettings>;
using TuneMatrix = Together<MatrixOptions, evaluation::TuneSettings>;
using EmTable = Together<FitOptions, evaluation::EmSettings>;

BAYESKIT_ENUM(evaluation::LeaveOut, "loo");
BAYESKIT_ENUM(evaluation::Criterion, "logLoss", "accuracy");
BAYESKIT_STRUCT(evaluation::FoldOptions, (folds, defaulted), (seed, defaulted));
BAYESKIT_STRUCT(evaluation::Rates, precision, recall, f1);
BAYESKIT_STRUCT(evaluation::ClassMetrics, label, support, (rates, flat));
BAYESKIT_STRUCT(evaluation::ReliabilityBin, confidence, accuracy, count);
BAYESKIT_STRUCT(evaluation::Metrics, classes, folds, total, correct, unanswered, accuracy, log_loss, confusion,
                per_class, macro, reliability);
BAYESKIT_STRUCT(evaluation::HeldOutRows, classes, probabilities, underflows, truth, weights);
BAYESKIT_STRUCT(evaluation::RocCurve, label, auc, false_positive_rate, true_positive_rate, log_odds, thresholds);

BAYESKIT_STRUCT(evaluation::AlphaOptions, (folds, flat), (alphas, defaulted), (by, defaulted));
BAYESKIT_STRUCT(evaluation::AlphaChoice::Tried, alpha, accuracy, log_loss);
BAYESKIT_STRUCT(evaluation::AlphaChoice, alpha, tried);
BAYESKIT_STRUCT(evaluation::Calibration::Change, before, after);
BAYESKIT_STRUCT(evaluation::Calibration, weights, prior_weight, log_loss, accuracy);
BAYESKIT_STRUCT(evaluation::DependenceOptions, columns, (count, defaulted));
BAYESKIT_STRUCT(evaluation::DependentPair, columns, within, overall, p_value, dependent);
BAYESKIT_STRUCT(evaluation::Dependence, pairs, notes);

BAYESKIT_STRUCT(evaluation::TuneSettings, (by, defaulted), (pairs, defaulted), (seed, defaulted));
BAYESKIT_STRUCT(TuneTable, (model, flat), (own, flat));
BAYESKIT_STRUCT(TuneMatrix, (model, flat), (own, flat));
BAYESKIT_STRUCT(evaluation::Score, accuracy, log_loss, total);
BAYESKIT_ENUM(evaluation::Choice::Kind, "text", "family", "smoothing", "weights", "dropped", "bins", "pair",
              "unchanged");
BAYESKIT_STRUCT(evaluation::Choice::Gain, accuracy, log_loss);
BAYESKIT_STRUCT(evaluation::Choice, kind, columns, message, gain);
BAYESKIT_STRUCT(evaluation::Tuned, before, after, choices);

BAYESKIT_STRUCT(evaluation::EmSettings, classes, (max_iterations, defaulted), (tolerance, defaulted),
                (restarts, defaulted), (seed, defaulted));
BAYESKIT_STRUCT(EmTable, (model, flat), (own, flat));
// `classes` is EM's own option, which may be a number.
struct EmMatrixOptions {
  MatrixFamily family{};
  SettingOptions settings;
  evaluation::EmSettings own;
};
BAYESKIT_STRUCT(EmMatrixOptions, family, (settings, flat), (own, flat));
BAYESKIT_STRUCT(evaluation::EmResult, trace, converged, notes);

BAYESKIT_STRUCT(evaluation::RangeOptions, range, (points, defaulted));
BAYESKIT_STRUCT(evaluation::ClassDensities::OfClass, label, density);
BAYESKIT_STRUCT(evaluation::ClassDensities, x, discrete, classes);

BAYESKIT_STRUCT(decisions::Boundary::Point, at, below, above);
BAYESKIT_STRUCT(decisions::Boundary::Stretch, from, to, decision);
BAYESKIT_STRUCT(decisions::Boundary, column, points, regions);
BAYESKIT_STRUCT(decisions::ErrorRates::OfClass, label, error_rate);
BAYESKIT_STRUCT(decisions::ErrorRates, (overall, 0, "errorRate"), classes, (undecided, 0, "undecidedRate"),
                expected_loss);

}  // namespace bayeskit::convert
