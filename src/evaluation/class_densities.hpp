#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classifier/model.hpp"

namespace bayeskit::evaluation {

struct RangeOptions {
  std::optional<std::vector<double>> range{};
  Whole<2, 2000> points = 200;
};

struct ClassDensities {
  struct OfClass {
    Label label;
    std::vector<double> density;
  };
  std::vector<double> x;
  bool discrete = false;
  std::vector<OfClass> classes;
};

// Each class's density of a numeric column, at evenly spaced points.
ClassDensities class_densities(Model& model, const std::string& column, const RangeOptions& options = {});

}  // namespace bayeskit::evaluation
