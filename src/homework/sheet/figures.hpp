#pragma once

#include <cstdint>
#include <string>

#include "formula/written.hpp"

// How a typed figure is held against a value, and how a value is shown.
namespace bayeskit::homework {

// From worst to best.
enum class Match : std::uint8_t { none, too_few_digits, truncated, rounded, exact };

inline bool passes(Match match) { return match >= Match::truncated; }

// Rounding is done on the exact value. `one_digit` lets a single, correctly rounded digit pass.
Match compare(const Written& written, const Quantity& value, bool one_digit = false);
// The same for a positive number too small for a double, which is known by its logarithm.
Match compare_by_log(Written written, double log, bool one_digit = false);

// A way of shortening an intermediate result, which always leaves two significant digits.
struct Precision {
  std::int8_t digits = 0;  // 0 leaves the number alone
  bool counts_places = false;
  bool truncates = false;

  [[nodiscard]] double shorten(double number) const;
};

// Whether it is exact, and fits on a line as a fraction.
bool is_short(const Quantity& number);
// To four significant digits. Trailing zeros stay unless the decimal is exact, since they are digits that count.
std::string decimal_text(const Quantity& number);
std::string decimal_text_by_log(double log);

}  // namespace bayeskit::homework
