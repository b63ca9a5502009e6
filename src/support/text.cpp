#include "support/text.hpp"

#include <array>
#include <cmath>
#include <cstdio>

#include "support/parse_double.hpp"

namespace bayeskit {

std::string format_number(double number, int digits) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  std::array<char, 40> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, number + 0.0);  // adding 0 turns -0 into 0
  std::string text = buffer.data();
  const auto exponent = text.find('e');
  if (exponent != std::string::npos && text[exponent + 2] == '0') text.erase(exponent + 2, 1);
  return text;
}

std::string format_number(double number) {
  if (std::abs(number) < 9e15 && number == std::trunc(number)) return std::to_string(static_cast<long long>(number));
  for (const int digits : {15, 16}) {
    std::string text = format_number(number, digits);
    if (parse_double(text) == number) return text;
  }
  return format_number(number, 17);
}

}  // namespace bayeskit
