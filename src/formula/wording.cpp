#include "formula/wording.hpp"

#include <algorithm>
#include <string>

#include "support/unicode.hpp"

namespace bayeskit::formula {
namespace {

using unicode::is_digit;

// Each list is parted by |.
constexpr std::string_view equals_words = "=|⇒|→|is|equals|i.e.|等于|为|是|即|:";
constexpr std::string_view inferences = "⇒|→|∴|so|hence|thus|therefore|gives|所以|因此|故|得";
constexpr std::string_view leading_words =
    "about|approximately|approx.|approx|around|roughly|nearly|almost|circa|ca.|exactly|equal to|just|only|so,|so|thus,|"
    "thus|hence,|hence|therefore,|therefore|then|answer|ans.|ans|it's|i get|i got|we get|,|~|∴|"
    "大约|大概|大致|近似|约|接近|所以|因此|解得|可得|答案|结果|概率|故|得|答";
constexpr std::string_view trailing_words =
    "approximately|approx|roughly|exactly|rounded|chance|probability|to|correct|(approx.)|(approx)|"
    "(approximately)|(rounded)|(exact)|(exactly)|左右|的概率|(约)|(近似值)|(近似)|(四舍五入)|约|大约|近似|,|;|✓";
constexpr std::string_view precision_words =
    "s.f|sf|d.p|dp|sig fig|sig. fig|significant|decimal|位小数|位有效数字|小数点后";
constexpr std::string_view hedges =
    "or|not|no way|never|nor|either|neither|unless|except|isn't|cannot|wrong|或|还是|要么|不|非|没|错|≠|<|>|≤|≥";

bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

// The length of the first of `words` that stands whole at this place, or 0. With `to_end` it must end the text.
std::size_t word_length(std::string_view text, std::size_t at, std::string_view words, bool to_end = false) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find('|'));
    words.remove_prefix(std::min(words.size(), word.size() + 1));
    const std::size_t end = at + word.size();
    const auto is_same = [](char typed, char listed) { return (is_letter(typed) ? typed | 0x20 : typed) == listed; };
    if (!std::ranges::equal(text.substr(at, word.size()), word, is_same) || (to_end && end != text.size())) continue;
    const bool is_joined = (is_letter(word.front()) && at > 0 && is_letter(text[at - 1])) ||
                           (is_letter(word.back()) && end < text.size() && is_letter(text[end]));
    if (!is_joined) return word.size();
  }
  return 0;
}

// Whether all of this is a remark such as "(3 s.f.)", "to 2 decimal places" or "(保留三位小数)".
bool is_precision(std::string_view text) {
  constexpr std::string_view counts = "1|2|3|4|5|6|7|8|9|one|two|three|four|five|six|一|两|二|三|四|五|六";
  constexpr std::string_view fillers =
      " |(|)|.|rounded|correct|to|places|place|figures|figs|digits|s|保留|精确到|取|位";
  int counted = 0;
  bool has_unit = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t unit = word_length(text, at, precision_words) + word_length(text, at, "sig figs");
    const std::size_t count = word_length(text, at, counts);
    const std::size_t length = unit + count > 0 ? unit + count : word_length(text, at, fillers);
    if (length == 0) return false;
    has_unit = has_unit || unit > 0;
    counted += count > 0 ? 1 : 0;
    at += length;
  }
  return has_unit && counted == 1;
}

// Where the words that close this text begin, or its end.
std::size_t closing_words(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool is_apart = text[at] == '(' || text[at - 1] == ' ' || text[at - 1] == ',';
    if (word_length(text, at, trailing_words, true) > 0 || (is_apart && is_precision(text.substr(at)))) return at;
  }
  return text.size();
}

}  // namespace

std::size_t equals_length(std::string_view text, std::size_t at) {
  const bool is_ratio = text[at] == ':' && at > 0 && is_digit(text[at - 1]);
  // The = of Σ_i=1^n belongs to its range.
  const bool follows_index = at > 0 && std::string_view("ijkn").contains(text[at - 1]);
  if (follows_index && (text.substr(at).starts_with("=1^") || text.substr(at).starts_with("=1 to"))) return 0;
  // After a fraction, ~ leads to its decimal. After a decimal it would make a range.
  if (text[at] == '~') return text.substr(0, at).contains('/') ? 1 : 0;
  return is_ratio ? 0 : word_length(text, at, equals_words);
}

PlainText conclusion(const PlainText& line) {
  const std::size_t equals = line.text.rfind('=');
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; equals != std::string::npos && at < equals; ++at) {
    depth += nesting(line.text[at]);
    const std::size_t length = depth == 0 ? word_length(line.text, at, inferences) : 0;
    if (length > 0 && line.text.find_first_not_of(' ', at + length) < equals) start = at + length;
  }
  return line.part(start, line.text.size());
}

PlainText without_words(PlainText side) {
  for (std::size_t before = SIZE_MAX; side.text.size() < before;) {
    before = side.text.size();
    // A sentence's full stop says nothing about the value.
    const std::size_t end = side.text.find_last_not_of(". ") + 1;
    side = side.part(std::min(side.text.find_first_not_of(' '), end), end);
    side = side.part(word_length(side.text, 0, leading_words), side.text.size());
    side = side.part(0, closing_words(side.text));
  }
  if (side.text.starts_with("a ") && is_digit(side.text[2]) && side.text.ends_with('%')) side.replace(0, 2, "");
  for (const std::string_view word : {"percent", "per cent"}) {
    if (side.text.ends_with(word)) side.replace(side.text.size() - word.size(), word.size(), "%");
  }
  if (constexpr std::string_view word = "百分之"; side.text.starts_with(word)) {
    side.replace(0, word.size(), "");
    side.replace(side.text.size(), 0, "%");
  }
  return side;
}

void refuse_hedge(const PlainText& side) {
  const std::string_view text = side.text;
  int depth = 0;
  bool has_figure = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += nesting(text[at]);
    if (depth > 0) continue;
    const bool is_second = has_figure && (text[at] == ',' || text[at] == ';') && !is_digit(side.text[at + 1]);
    if (is_second || word_length(text, at, hedges) > 0 || (has_figure && word_length(text, at, "and|和|、") > 0)) {
      fail_to_read(side.positions[at], {"give one answer, and say what it is", "请只给出一个确定的答案"});
    }
    has_figure = has_figure || is_digit(text[at]);
  }
}

}  // namespace bayeskit::formula
