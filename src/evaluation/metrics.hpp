#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "evaluation/held_out.hpp"

// docs/evaluation.md describes each figure.
namespace bayeskit::evaluation {

struct Rates {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
};

struct ClassMetrics {
  Label label;
  double support = 0;
  Rates rates;
};

struct ReliabilityBin {
  double confidence = 0;
  double accuracy = 0;
  double count = 0;
};

struct Metrics {
  std::vector<Label> classes;
  std::size_t folds = 0;
  double total = 0;
  double correct = 0;
  double unanswered = 0;
  double accuracy = 0;
  double log_loss = 0;
  std::vector<std::vector<double>> confusion{};
  std::vector<ClassMetrics> per_class{};
  Rates macro{};
  std::vector<ReliabilityBin> reliability{};
};

Metrics metrics(const HeldOut& held_out);

struct RocCurve {
  Label label;
  std::optional<double> auc{};
  std::vector<double> false_positive_rate{0};
  std::vector<double> true_positive_rate{0};
  std::vector<double> log_odds{HUGE_VAL};
  std::vector<double> thresholds{HUGE_VAL};
};

// Each class against the rest. Rows are ranked by log-odds, which still differ where probabilities round to 0 or 1.
std::vector<RocCurve> roc_curves(const HeldOutRows& held_out);

}  // namespace bayeskit::evaluation
