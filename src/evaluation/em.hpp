#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "classifier/model.hpp"
#include "support/limits.hpp"

namespace bayeskit::evaluation {

struct EmSettings {
  std::optional<std::variant<Whole<1, limits::classes>, std::vector<Label>>> classes{};  // how many, or which
  Whole<1, 100'000> max_iterations = 200;
  NonNegative tolerance = 1e-7;
  Whole<1, 1000> restarts = 5;
  std::uint32_t seed = 0;
};

struct EmResult {
  std::unique_ptr<Model> model;
  std::vector<double> trace;  // the log-likelihood plus the logarithm of the smoothing prior, after each step
  bool converged = false;
  Notes notes;
};

// Expectation–maximisation: each row without a label gets its posterior as a soft label, and the model is counted
// again. The options may name no target, or with `classes` one that the table lacks.
EmResult fit_em(Table& table, FitOptions options, const EmSettings& settings = {});
EmResult fit_em(Table& table, const MatrixOptions& options, const EmSettings& settings = {});

}  // namespace bayeskit::evaluation
