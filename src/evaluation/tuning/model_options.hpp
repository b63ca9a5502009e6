#pragma once

#include <memory>
#include <variant>

#include "classifier/model.hpp"

namespace bayeskit::evaluation {

// For a table, or for a matrix followed by its labels.
using ModelOptions = std::variant<FitOptions, MatrixOptions>;

// A model that has learnt nothing yet.
inline std::unique_ptr<Model> plan(Table& table, const ModelOptions& options) {
  const auto* for_table = std::get_if<FitOptions>(&options);
  return for_table != nullptr ? Model::plan(table, *for_table)
                              : Model::plan_matrix(table, std::get<MatrixOptions>(options));
}

inline SettingOptions& settings_of(ModelOptions& options) {
  return std::visit([](auto& either) -> SettingOptions& { return either.settings; }, options);
}

}  // namespace bayeskit::evaluation
