// Takes the place of support/parse_double_hot.cpp, whose tables are an eighth of this module. JavaScript rounds to the
// same double, more slowly. Short numbers in cells never get here.
#include <emscripten/val.h>

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "support/parse_double.hpp"

namespace bayeskit {

std::optional<double> parse_double(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  const auto number = emscripten::val::global().call<double>("Number", std::string(text));
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace bayeskit
