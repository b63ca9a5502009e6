#pragma once

#include <algorithm>
#include <cstddef>

#include <string>
#include <vector>

#include "support/place.hpp"

namespace bayeskit::evaluation {

// The position of a name among those of the columns that a call can take.
inline std::size_t position_among(const std::vector<std::string>& names, const std::string& name, const Place& place) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  std::vector<std::string> shown(names.begin(), names.begin() + std::min<std::ptrdiff_t>(std::ssize(names), 30));
  if (shown.size() < names.size()) shown.emplace_back("…");
  place.reject(name, {"one of {choices}", " {choices} 之一"}, {{"choices", shown}});
}

}  // namespace bayeskit::evaluation
