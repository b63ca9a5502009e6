#include "support/parse_double.hpp"

#include <fast_float/fast_float.h>

#include <memory>

namespace bayeskit {

std::optional<double> parse_double(std::string_view text) {
  using fast_float::chars_format;
  double number = 0;
  const char* const start = std::to_address(text.begin());
  const char* const end = start + text.size();
  const auto [stop, error] = fast_float::from_chars(
      start, end, number, chars_format::general | chars_format::no_infnan | chars_format::allow_leading_plus);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

}  // namespace bayeskit
