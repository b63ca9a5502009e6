#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/message.hpp"

namespace bayeskit::formula {

// Typed text with its many spellings reduced to one: half-width, no LaTeX decoration, Greek letters for their names,
// and ^(…) and _… for raised and lowered characters.
struct PlainText {
  std::string text;
  std::vector<std::uint32_t> positions;  // of each byte and of the end, in what was typed

  [[nodiscard]] PlainText part(std::size_t start, std::size_t end) const;
  void replace(std::size_t start, std::size_t length, std::string_view with);
};

PlainText plain_text(std::string_view typed, bool after_last_equals = false);

// 1 for an opening bracket, -1 for a closing one, and otherwise 0.
int nesting(char character);

// Whether plain text can name a variable: it is no number, and holds no operator.
bool is_name(std::string_view plain);

// Whether plain text is one Latin or Greek letter.
bool is_letter(std::string_view plain);
// A Latin letter and its other case, or any other name alone.
std::vector<std::string> in_both_cases(const std::string& name);

// The LaTeX for a variable's name in plain text.
std::string latex_name(std::string_view plain);
// The LaTeX for a decimal as `format_number` spells it, with a power of ten in place of any exponent.
std::string latex_decimal(const std::string& decimal);

[[noreturn]] void fail_to_read(std::uint32_t position, const Phrase& reason, Fields fields = {});
[[noreturn]] void fail_as_too_large(std::uint32_t position, const Phrase& reason, Fields fields = {});

}  // namespace bayeskit::formula
