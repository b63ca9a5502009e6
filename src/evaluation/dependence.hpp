#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluation/folds.hpp"

namespace bayeskit::evaluation {

struct DependenceOptions {
  std::optional<std::vector<std::string>> columns{};
  Whole<1, 1'000'000> count = 20;
};

struct DependentPair {
  std::vector<std::string> columns;
  double within;
  double overall;
  double p_value;
  bool dependent;
};

struct Dependence {
  std::vector<DependentPair> pairs;
  Notes notes;
};

// Chi-squared tests of each pair of columns, within the classes and overall.
Dependence dependence(const Specification& specification, Table& table, const DependenceOptions& options = {});

}  // namespace bayeskit::evaluation
