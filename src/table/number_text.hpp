#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Numbers as people write them: 1.5, 1,5, 1,234.5, 1 234,5, 12.5%, －１．５, (1.5). Every function takes trimmed text.
namespace bayeskit {

enum class DecimalMark : std::uint8_t { unknown, point, comma };

// The text in the ASCII that numbers and fractions are made of, or nothing when it holds any other character.
std::string in_ascii(std::string_view text);

// What a text means under each decimal mark.
struct NumberText {
  std::optional<double> with_point;
  std::optional<double> with_comma;

  explicit NumberText(std::string_view text);

  // As 1,234 and 1.234 are.
  [[nodiscard]] bool is_ambiguous() const { return with_point && with_comma && *with_point != *with_comma; }
  // The only mark under which it is a number, if there is just one.
  [[nodiscard]] DecimalMark proves() const;
  // `mark` matters only to an ambiguous text, and an unknown mark is a point.
  [[nodiscard]] std::optional<double> value(DecimalMark mark) const;
};

std::optional<double> read_number(std::string_view text, DecimalMark mark);

// The decimal mark that a column's cells prove, if they prove one and not the other.
DecimalMark detect_decimal_mark(std::span<const std::string_view> cells);

// Of either width.
bool has_comma(std::string_view text);
bool is_percentage(std::string_view text);

// Whether the text is digits with a leading zero, as codes such as 007 are.
bool has_leading_zero(std::string_view text);

}  // namespace bayeskit
