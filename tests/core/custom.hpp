#pragma once

#include <algorithm>

#include "convert/estimation.hpp"
#include "estimation/plots.hpp"
#include "json.hpp"

// Estimates under a custom family, whose options are given as the fields of a JSON object.
namespace bayeskit::testing {

constexpr const char* normal =
    R"j("parameters": {"μ": [null, null], "σ": [0, null]}, "density": "exp(-(x-μ)^2/(2σ^2))/(σ sqrt(2π))")j";

// The parameter is a positive θ, unless the fields say otherwise.
template <class Options = estimation::EstimateOptions>
Options custom(std::string_view fields) {
  Value options = json('{' + std::string(fields) + '}').value();
  options.set("family", "custom");
  if (!fields.contains("\"parameters\"") && !fields.contains("\"parameter\"")) options.set("parameter", "θ");
  if (!fields.contains("\"parameters\"") && !fields.contains("\"range\""))
    options.set("range", json("[0, null]").value());
  return convert::read<Options>({options, "options"});
}

inline estimation::Estimate of(std::string_view data, std::string_view fields) {
  return estimate(convert::read<estimation::Data>(json(data)), custom(fields));
}

inline bool has_note(const estimation::Estimate& result, std::string_view code) {
  return std::ranges::contains(result.notes, code, &Note::code);
}

}  // namespace bayeskit::testing
