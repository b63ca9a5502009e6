#include "table/number_text.hpp"

#include <algorithm>
#include <string>

#include "support/normalise.hpp"
#include "support/parse_double.hpp"
#include "support/unicode.hpp"

namespace bayeskit {
namespace {

constexpr std::string_view digits = "0123456789";

// Whether digits are grouped as in 1,234,567, or as in India's 12,34,567.
bool is_grouped(std::string_view whole, char separator) {
  const std::size_t first = whole.find(separator);
  if (first == 0 || first > 3 || whole.front() == '0') return false;
  const std::size_t step = separator == ',' && first < 3 && whole.find(',', first + 1) == first + 3 ? 3 : 4;
  for (std::size_t at = first; at < whole.size(); ++at) {
    const std::size_t from_end = whole.size() - at;
    if ((from_end >= 4 && (from_end - 4) % step == 0) ? whole[at] != separator : !digits.contains(whole[at]))
      return false;
  }
  return true;
}

std::optional<double> parse_with(std::string_view text, char mark) {
  const bool is_share = text.ends_with('%');
  if (is_share) text = unicode::trim(text.substr(0, text.size() - 1));
  const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t whole_end = std::min({text.find(mark), text.find_first_of("eE"), text.size()});
  const std::string_view whole = text.substr(sign, whole_end - sign);
  std::string plain(text.substr(0, whole_end));
  if (const std::size_t other = whole.find_first_not_of(digits); other != std::string_view::npos) {
    if (!std::string_view(",. '").contains(whole[other]) || !is_grouped(whole, whole[other])) return std::nullopt;
    std::erase(plain, whole[other]);
  }
  const std::string_view rest = text.substr(whole_end);
  if (rest.starts_with(mark)) {
    (plain += '.') += rest.substr(1);
  } else {
    plain += rest;
  }
  if (!is_share) return parse_double(plain);
  // Moving the point rounds once, so 69.7% is the same double as 0.697.
  if (const auto shifted = parse_double(plain + "e-2")) return shifted;
  const auto number = parse_double(plain);
  return number ? std::optional(*number / 100) : std::nullopt;
}

}  // namespace

std::string in_ascii(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    char32_t character = unicode::to_half_width(unicode::take(text));
    if (character >= 0x80 && unicode::is_invisible(character)) continue;
    if (unicode::is_space(character)) character = ' ';
    if (character == U'’') character = '\'';
    if (character == U'–') character = '-';
    if (character == U'。') character = '.';
    if (character >= 0x80 || !std::string_view("0123456789.,+-eE% '()/").contains(static_cast<char>(character)))
      return {};
    plain += static_cast<char>(character);
  }
  return plain;
}

NumberText::NumberText(std::string_view text) {
  std::string plain = in_ascii(text);
  if (plain.empty()) return;
  // Accounts write −1.5 as (1.5) or 1.5-.
  const bool is_bracketed = plain.starts_with('(') && plain.ends_with(')');
  if (is_bracketed || plain.ends_with('-')) {
    plain.pop_back();
    plain.replace(0, is_bracketed ? 1 : 0, "-");
  }
  with_point = parse_with(plain, '.');
  with_comma = parse_with(plain, ',');
}

DecimalMark NumberText::proves() const {
  if (with_point.has_value() == with_comma.has_value()) return DecimalMark::unknown;
  return with_point ? DecimalMark::point : DecimalMark::comma;
}

std::optional<double> NumberText::value(DecimalMark mark) const {
  return with_comma && (mark == DecimalMark::comma || !with_point) ? with_comma : with_point;
}

std::optional<double> read_number(std::string_view text, DecimalMark mark) {
  const auto plain = mark == DecimalMark::comma ? std::nullopt : parse_double(text);
  return plain ? plain : NumberText(text).value(mark);
}

DecimalMark detect_decimal_mark(std::span<const std::string_view> cells) {
  DecimalMark found = DecimalMark::unknown;
  for (const std::string_view cell : cells) {
    // A plain number can prove nothing but a point.
    if (found == DecimalMark::point && parse_double(cell)) continue;
    const DecimalMark mark = NumberText(cell).proves();
    if (mark == DecimalMark::unknown) continue;
    if (found != DecimalMark::unknown && found != mark) return DecimalMark::unknown;
    found = mark;
  }
  return found;
}

bool has_comma(std::string_view text) { return text.contains(',') || text.contains("，"); }

bool is_percentage(std::string_view text) { return text.contains('%') || text.contains("％"); }

bool has_leading_zero(std::string_view text) {
  if ((!text.starts_with('0') && !text.starts_with("０")) || text.contains('.')) return false;
  const std::string plain = in_ascii(text);
  return plain.size() > 1 && plain.find_first_not_of(digits) == std::string::npos;
}

}  // namespace bayeskit
