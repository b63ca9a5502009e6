#include "table/reading.hpp"

#include <algorithm>

#include "support/normalise.hpp"
#include "support/unicode.hpp"

namespace bayeskit {
namespace {

using unicode::is_digit;

// In bytes. Longer text is not worth a closer look.
constexpr std::size_t longest_folded_marker = 16;
constexpr std::size_t longest_date = 40;

bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

// "Na" is sodium and "Nan" a name, where "na" and "NAN" are markers in another case.
bool is_capitalised_word(std::string_view text) {
  return text.size() > 1 && text[0] >= 'A' && text[0] <= 'Z' && std::ranges::all_of(text.substr(1), is_lower);
}

char32_t folded(char32_t character) { return unicode::to_lower(unicode::to_half_width(character)); }

char32_t folded_initial(std::string_view text) { return text.empty() ? 0 : folded(unicode::take(text)); }

// In lower case and half width, with single spaces.
std::string folded(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t character = unicode::take(text);
    if (!unicode::is_space(character)) {
      unicode::append(result, folded(character));
    } else if (!result.ends_with(' ')) {
      result += ' ';
    }
  }
  return result;
}

// As 20240131 is.
bool is_compact_date(std::string_view text) {
  if (text.size() != 8 || !std::ranges::all_of(text, is_digit)) return false;
  const std::string_view month = text.substr(4, 2);
  const std::string_view day = text.substr(6);
  return text >= "19" && text < "21" && month >= "01" && month <= "12" && day >= "01" && day <= "31";
}

// Folded text with Y for four digits, n for one or two, and M for the name of a month: 31-jan-2024 is n-M-Y.
std::string shape_of(std::string_view text) {
  constexpr std::string_view months =
      " january february march april may june july august september october november december";
  std::string shape;
  while (!text.empty()) {
    const auto run =
        text.substr(0, std::ranges::find_if_not(text, is_digit(text[0]) ? is_digit : is_lower) - text.begin());
    if (is_digit(text[0]) && (run.size() <= 2 || run.size() == 4)) {
      shape += run.size() == 4 ? 'Y' : 'n';
    } else if (run.size() >= 3 && months.contains(' ' + std::string(run))) {
      shape += 'M';
    } else {
      shape += text.substr(0, std::max<std::size_t>(run.size(), 1));
    }
    text.remove_prefix(std::max<std::size_t>(run.size(), 1));
  }
  return shape;
}

}  // namespace

void Reading::override_with(const Input& options) {
  if (const Input given = options["missing"]) missing = given.strings();
  if (const Input given = options["ignoreCase"]) ignore_case = given.boolean();
  if (const Input given = options["decimal"])
    decimal = given.choice({".", ","}) == 0 ? DecimalMark::point : DecimalMark::comma;
}

bool Reading::is_missing(std::string_view text) const {
  if (text.empty() || std::ranges::find(missing, text) != missing.end()) return true;
  if (std::string_view rest = text; normalise && unicode::is_invisible(unicode::take(rest)))
    return is_missing(unicode::trim(unicode::without_invisibles(rest)));
  if (!ignore_case || text.size() > longest_folded_marker || is_capitalised_word(text)) return false;
  const char32_t initial = folded_initial(text);
  return std::ranges::any_of(missing, [&](const std::string& marker) {
    return folded_initial(marker) == initial && folded(marker) == folded(text);
  });
}

std::string Reading::key(std::string_view text) const {
  std::string buffer;
  if (normalise) text = unicode::trim(unicode::normalised(text, buffer));
  if (!ignore_case) return std::string(text);
  std::string spelling = folded(text);
  // Phones and word processors curl an apostrophe as it is typed.
  constexpr std::string_view curled = "’";
  for (std::size_t at = 0; normalise && (at = spelling.find(curled, at)) != std::string::npos;)
    spelling.replace(at, curled.size(), "'");
  for (const std::string_view stop : {".", "。"}) {
    if (spelling.size() > stop.size() && spelling.ends_with(stop)) spelling.resize(spelling.size() - stop.size());
  }
  // Anything longer than a double holds, or with an exponent or a space, is more likely a code than a number.
  const bool is_short_number =
      spelling.size() <= 15 && spelling.find_first_not_of("0123456789.,-") == std::string::npos;
  if (!is_short_number || has_leading_zero(spelling)) return spelling;
  const NumberText number(spelling);
  const bool is_undecided = number.is_ambiguous() && decimal == DecimalMark::unknown && spelling.contains(',');
  const auto value = number.value(decimal);
  return value && !is_undecided ? format_number(*value) : spelling;
}

Value to_value(const Reading& reading) {
  Value options = Value::object({{"missing", reading.missing}, {"ignoreCase", reading.ignore_case}});
  if (reading.decimal != DecimalMark::unknown)
    options.set("decimal", reading.decimal == DecimalMark::comma ? "," : ".");
  return options;
}

std::string loose_key(std::string_view text) { return Reading{.missing = {}, .ignore_case = true}.key(text); }

bool stands_for_no_number(std::string_view text) {
  static constexpr std::string_view markers[] = {
      "-",       "--",    "---",   "–",      "—",       "——",      ".",    "..",   "...",  "/",
      "null",    "\\n",   "<na>",  "n.a.",   "unknown", "missing", "tbd",  "tba",  "#n/a", "#div/0!",
      "#value!", "#ref!", "#num!", "#name?", "#null!",  "未知",    "不详", "缺失", "暂无"};
  return text.size() <= longest_folded_marker && std::ranges::contains(markers, folded(text));
}

bool looks_like_date(std::string_view text) {
  if (text.size() > longest_date) return false;
  const std::string spelling = folded(text);
  if (is_compact_date(spelling)) return true;
  const std::string shape = shape_of(spelling);
  constexpr std::string_view shapes[] = {
      "Y-n-n", "Y/n/n",  "Y.n.n", "n-n-Y",  "n/n/Y",  "n.n.Y",     "n-n-n",  "n/n/n",  "n.n.n",    "Y-n",
      "Y/n",   "n/Y",    "n:n",   "n:n:n",  "n:n:n.", "n-M-Y",     "n-M-n",  "n-M",    "M-n",      "n M Y",
      "M n Y", "M n, Y", "M Y",   "Y年n月", "n月n日", "Y年n月n日", "n:n am", "n:n pm", "n:n:n am", "n:n:n pm"};
  return std::ranges::any_of(shapes, [&](std::string_view date) {
    if (!shape.starts_with(date)) return false;
    const std::string_view time = std::string_view(shape).substr(date.size());
    return time.empty() || date.ends_with('.') || time.starts_with("tn:n") || time.starts_with(" n:n");
  });
}

}  // namespace bayeskit
