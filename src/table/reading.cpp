#include "table/reading.hpp"

#include <algorithm>

#include "support/unicode.hpp"

namespace bayeskit {

void Reading::override_with(const Input& options) {
  if (const Input given = options["missing"]) missing = given.strings();
  if (const Input given = options["ignoreCase"]) ignore_case = given.boolean();
  if (const Input given = options["decimal"])
    decimal = given.choice({".", ","}) == 0 ? DecimalMark::point : DecimalMark::comma;
}

bool Reading::is_missing(std::string_view text) const {
  return text.empty() || std::ranges::find(missing, text) != missing.end();
}

std::string Reading::key(std::string_view text) const {
  if (!ignore_case) return std::string(text);
  std::string folded;
  while (!text.empty()) unicode::append(folded, unicode::to_lower(unicode::to_half_width(unicode::take(text))));
  return folded;
}

Value to_value(const Reading& reading) {
  Value options = Value::object({{"missing", reading.missing}, {"ignoreCase", reading.ignore_case}});
  if (reading.decimal != DecimalMark::unknown)
    options.set("decimal", reading.decimal == DecimalMark::point ? "." : ",");
  return options;
}

bool looks_like_date(std::string_view text) {
  // The digits as 9s, so that 2024-01-31 reads 9999-99-99.
  std::string shape(text.substr(0, 10));
  std::ranges::replace_if(shape, [](char letter) { return letter >= '0' && letter <= '9'; }, '9');
  return shape == "9999-99-99";
}

}  // namespace bayeskit
