#pragma once

#include <optional>
#include <string_view>

namespace bayeskit {

// The number that the whole of `text` spells in plain ASCII, such as -1.5e3. "inf" and "nan" are not numbers.
std::optional<double> parse_double(std::string_view text);

}  // namespace bayeskit
