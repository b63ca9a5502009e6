#pragma once

#include "distributions/estimator.hpp"

namespace bayeskit::estimation {

// The family that the options name. Refuses any key besides its settings and `other_keys`.
std::shared_ptr<Model> read_model(const Input& options, std::vector<std::string_view> other_keys);

// Values for the model's parameters, by name, or a bare number for a lone parameter.
Point read_point(const Model& model, const Input& input);

}  // namespace bayeskit::estimation
