#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "classifier/model.hpp"
#include "support/input.hpp"

// The saved form of a model, which docs/formats.md describes. It goes by labels and values, never by their ids.
namespace bayeskit {

constexpr std::string_view model_format = "bayeskit-model";
constexpr int model_version = 2;

Value save_model(const Model& model);
std::unique_ptr<Model> restore_model(const Input& saved);

// Exact sums serve only explanations, so a model that just predicts can do without them.
enum class Sums : std::uint8_t { exact, rounded };

// Restores any model but one of given probabilities.
std::unique_ptr<Model> restore_counts(const Input& saved, Sums sums);

// Checks the format and version, then runs `read`, and reports any field that it rejects as damage.
std::unique_ptr<Model> refusing_damage(const Input& saved, const std::function<std::unique_ptr<Model>()>& read);
Settings read_settings(const Input& saved);
// Teaches the schema the saved classes, values and words.
Statistics read_statistics(Schema& schema, const Input& saved, Sums sums);
// The field of an object that bears each factor's name.
std::vector<Input> fields_by_factor(const Schema& schema, const Input& saved);

}  // namespace bayeskit
