#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "classifier/schema/spec.hpp"
#include "classifier/settings.hpp"

// What a model is made from. docs/api.md describes each option.
namespace bayeskit {

// The class column, or for soft labels one column a class.
struct Target {
  std::vector<std::string> names;
  bool is_soft = false;

  Target() = default;
  Target(const char* name) : names{name} {}
  Target(const std::string& name) : names{name} {}
  Target(std::vector<std::string> classes) : names(std::move(classes)), is_soft(true) {}
};

struct FitOptions {
  Target target;
  std::optional<std::vector<std::string>> features{};
  std::optional<std::vector<ColumnSpec>> columns{};
  std::optional<std::string> weight{};
  std::optional<std::vector<std::string>> missing{};
  std::optional<bool> ignore_case{};
  std::optional<DecimalOption> decimal{};
  std::optional<NonNegative> prior_weight{};
  SettingOptions settings{};
};

enum class MatrixFamily : std::uint8_t { gaussian, categorical, bernoulli, multinomial, complement };

struct MatrixOptions {
  MatrixFamily family = MatrixFamily::gaussian;
  std::optional<std::vector<Label>> classes{};
  SettingOptions settings{};
};

// The powers to which a score raises the prior and each factor. A factor of weight 0 is neither scored nor shown.
struct Weights {
  double prior = 1;
  std::vector<double> factors{};  // in the order of Schema::factors, or none for all 1
};

struct Part {
  std::size_t input;
  std::vector<double> cuts{};
};

struct JointFactor {
  std::vector<Part> parts;
  double smoothing = 1;
  double weight = 1;
};

// What sets a tuned model apart from the textbook's. Columns go by their position in Schema::inputs.
struct Tuning {
  double prior_weight = 1;
  std::vector<double> weights{};            // or none for all 1
  std::vector<std::size_t> heavy_tailed{};  // Gaussian columns
  std::vector<JointFactor> joints{};
};

struct PruneOptions {
  std::optional<Whole<1, 1'000'000'000>> keep{};
  std::optional<NonNegative> min_count{};
};

}  // namespace bayeskit
