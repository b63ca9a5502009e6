#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formula/print.hpp"
#include "numeric/quantity.hpp"
#include "support/message.hpp"

namespace bayeskit::homework {

// A pattern in plain symbols, such as "P(# | #)", with a part for each #.
Math math(std::string_view pattern, std::initializer_list<Math> parts = {});
Math joined(std::span<const Math> parts, std::string_view separator);
// A name from the user's table, which stays text whatever it holds.
Math word(std::string_view name);
// A short fraction, or else four significant digits.
Math figure(const Quantity& number);
// The same, but a decimal wherever that is exact, as measurements are written.
Math short_figure(const Quantity& number);
Math decimal_figure(const std::string& decimal);
// Not reduced, so that counts stay visible.
Math over(const Math& above, const Math& below);

Math bracketed(const Math& inside);
Math raised(const Math& base, const Quantity& power);
Math square_root(const Math& inside);
// Such as λ for "rate".
Math symbol_of(std::string_view parameter);

// Text for LaTeX's text mode.
std::string escape_latex(std::string_view text);

}  // namespace bayeskit::homework
