#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classifier/options.hpp"

namespace bayeskit::homework {

// Changes to a problem's options, in the rules on which courses differ.
struct RuleChanges {
  std::optional<Given<Bound::non_negative>> alpha{}, class_alpha{};  // `alpha` takes the place of any `m`
  std::optional<Variance> variance{};
  std::optional<std::vector<ColumnSpec>> columns{};
  std::optional<int> from{};  // of a geometric family
  // The same number, read as another parameter: the new key by the old, for the family and its prior alike.
  ByName<std::string> renamed{};
};

}  // namespace bayeskit::homework
