#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "classifier/model.hpp"
#include "evaluation/examples.hpp"

// docs/tuning.md describes the options, the method and the result.
namespace bayeskit::evaluation {

// For a table, or for a matrix followed by its labels.
using ModelOptions = std::variant<FitOptions, MatrixOptions>;

struct TuneSettings {
  Criterion by = Criterion::accuracy;
  bool pairs = true;
  std::uint32_t seed = 0;
};

// On rows that took no part in any choice.
struct Score {
  double accuracy = 0;
  double log_loss = 0;
  double total = 0;
};

struct Choice {
  enum class Kind : std::uint8_t { text, family, smoothing, weights, dropped, bins, pair, unchanged };
  struct Gain {
    double accuracy = 0;
    double log_loss = 0;  // how far it fell
  };
  Kind kind;
  std::vector<std::string> columns;
  Text message;
  Gain gain{};
};

struct Tuned {
  std::unique_ptr<Model> model;
  Score before;
  Score after;
  std::vector<Choice> choices;  // whose gains add up to the difference
};

// `progress` takes the share of the work that is done, which rises to 1.
Tuned tune(
    Table& table, const ModelOptions& options, const TuneSettings& settings = {},
    const std::function<void(double)>& progress = [](double) {});

}  // namespace bayeskit::evaluation
