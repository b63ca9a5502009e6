#include "homework/sheet/labels.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "formula/spelling.hpp"
#include "homework/sheet/address.hpp"
#include "support/parse_double.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

using Names = std::span<const std::string>;

// Each list is of words parted by |.
constexpr std::string_view ties = "tie|a tie|tied|they tie|it is a tie|平局|并列|相等";
constexpr std::string_view nones = "none|no class|no label|none: every score is 0|无|无法判断|无法分类";
// What may stand just before the class that a clause settles on.
constexpr std::string_view links =
    "=|:|∈|→|⇒|->|=>|\\in|is|it's|be|as|to|in|class|label|category|predict|predicts|predicted|prediction|choose|pick|"
    "select|decide|decide on|answer|output|so|thus|hence|therefore|为|是|于|选|选择|判|判定|预测|类别|类|归入|所以|因此|故|即";
constexpr std::string_view articles = "the|a|an|第";
constexpr std::string_view endings = ".|。|!|class|wins|is more likely|is more probable|is most likely|类别|类";
constexpr std::string_view denials =
    "not|n't|no|non|cannot|never|neither|nor|or|but|less|least|unlikely|wrong|reject|rule out|except|than|maybe|"
    "perhaps|!=|<=|>=|≠|?|不|非|没|未|或|排除|拒绝|也许";
constexpr std::string_view reasons = "because|since|as|因为|由于";
constexpr std::string_view refusals = "not|不是|而不是|而非";

bool is_word_byte(char byte) { return unicode::is_digit(byte) || (byte >= 'a' && byte <= 'z'); }

// Whether two bytes belong to one word of a script that is written with spaces.
bool joins(std::string_view text, std::size_t at) {
  return at > 0 && at < text.size() && is_word_byte(text[at - 1]) && is_word_byte(text[at]);
}

template <class Test>
bool any_word(std::string_view list, const Test& test) {
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find('|', start), list.size());
    if (test(list.substr(start, end - start))) return true;
    start = end + 1;
  }
  return false;
}

bool is_one_of(std::string_view text, std::string_view list) {
  return any_word(list, [&](std::string_view word) { return text == word; });
}

bool holds(std::string_view text, std::string_view list) {
  return any_word(list, [&](std::string_view word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
      if ((word == "n't" || !joins(text, at)) && !joins(text, at + word.size())) return true;
    }
    return false;
  });
}

bool drop_first(std::string_view& text, std::string_view list) {
  return any_word(list, [&](std::string_view word) {
    if (!text.starts_with(word) || joins(text, word.size())) return false;
    text = unicode::trim(text.substr(word.size()));
    return true;
  });
}

bool drop_last(std::string_view& text, std::string_view list) {
  return any_word(list, [&](std::string_view word) {
    if (!text.ends_with(word) || joins(text, text.size() - word.size())) return false;
    text = unicode::trim(text.substr(0, text.size() - word.size()));
    return true;
  });
}

// One spelling for ω₂, \omega_{2}, w_2 and "w2".
std::string undecorated(std::string_view name) {
  std::string text;
  for (std::string_view rest = name; !rest.empty();) {
    const char32_t character = unicode::take(rest);
    if (character >= U'₀' && character <= U'₉') {
      text += static_cast<char>('0' + (character - U'₀'));
    } else if (!std::u32string_view(U"_{}$\\\"'“”‘’「」*").contains(character)) {
      unicode::append(text, character == U'ω' ? U'w' : character);
    }
  }
  if (text.starts_with("omega")) text.replace(0, 5, "w");
  return text;
}

// Tries ever looser spellings, so that a class which matches better is never taken for another.
std::uint64_t bit_named(Names names, std::string_view name) {
  const auto find = [&](const auto& key_of) -> std::uint64_t {
    const auto wanted = key_of(name);
    for (std::size_t i = 0; !wanted.empty() && i < names.size(); ++i) {
      if (key_of(names[i]) == wanted) return std::uint64_t{1} << i;
    }
    return 0;
  };
  const auto as_number = [](std::string_view text) {
    const auto number = parse_double(loosely(text));
    return number ? format_number(*number) : "";
  };
  std::uint64_t bit = find([](std::string_view text) { return text; });
  if (bit == 0) bit = find(loosely);
  if (bit == 0) bit = find(as_number);
  return bit != 0 ? bit : find([](std::string_view text) { return undecorated(loosely(text)); });
}

std::optional<Chosen> bare_choice(Names names, std::string_view text) {
  if (const std::uint64_t bit = bit_named(names, text)) return Chosen{bit};
  if (is_one_of(text, ties)) return Chosen{.is_tie = true};
  return is_one_of(text, nones) ? std::optional(Chosen{}) : std::nullopt;
}

// A clause that is a name, or that leads up to one and denies nothing on the way. The longest name is tried first.
std::optional<Chosen> conclusion_of(Names names, std::string_view clause) {
  do {
    for (std::size_t start = 0; start < clause.size(); ++start) {
      std::string_view lead = unicode::trim(clause.substr(0, start));
      drop_last(lead, articles);
      if (joins(clause, start) || !(lead.empty() || drop_last(lead, links))) continue;
      const auto chosen = bare_choice(names, unicode::trim(clause.substr(start)));
      if (chosen) return holds(clause.substr(0, start), denials) ? std::nullopt : chosen;
    }
  } while (drop_last(clause, endings));
  return std::nullopt;
}

std::vector<std::string_view> clauses_of(std::string_view text) {
  constexpr std::array marks{",", ";", "、", " (", " because ", " since ", "因为"};
  std::vector<std::string_view> clauses;
  for (std::size_t start = 0, at = 1; at <= text.size(); ++at) {
    const auto starts_here = [&](std::string_view mark) { return text.substr(at).starts_with(mark); };
    if (at < text.size() && std::ranges::none_of(marks, starts_here)) continue;
    std::string_view clause = unicode::trim(text.substr(start, at - start));
    if (clause.starts_with('(')) drop_last(clause, ")|).");
    drop_first(clause, ",|;|、|(");
    if (!clause.empty()) clauses.push_back(clause);
    start = at;
  }
  return clauses;
}

// Every clause must settle on a class, give a reason, or refuse a class that is not the one chosen.
std::optional<Chosen> read_phrase(Names names, std::string_view text) {
  std::optional<Chosen> chosen;
  std::uint64_t refused = 0;
  for (std::string_view clause : clauses_of(text)) {
    if (drop_first(clause, reasons) || (is_one_of(clause, links) && bit_named(names, clause) == 0)) continue;
    if (const auto found = conclusion_of(names, clause)) {
      if (chosen && (chosen->bits == 0 || found->bits == 0)) return std::nullopt;
      chosen = {found->bits | (chosen ? chosen->bits : 0), found->is_tie};
    } else if (const auto other = drop_first(clause, refusals) ? conclusion_of(names, clause) : std::nullopt) {
      refused |= other->bits;
    } else if (!holds(clause, "<|>")) {
      return std::nullopt;
    }
  }
  return chosen && (chosen->bits & refused) == 0 ? chosen : std::nullopt;
}

std::string_view first_unused(Names names, std::string_view list) {
  std::string_view found;
  any_word(list, [&](std::string_view word) { return bit_named(names, found = word) == 0; });
  return found;
}

}  // namespace

Chosen read_choice(Names names, const std::string& typed) {
  if (const std::uint64_t bit = bit_named(names, typed)) return {bit};
  const bool is_undefined = says_undefined(typed);  // which also refuses what is too long to search
  const std::string text = loosely(typed);
  // A class's own name may hold a comma or a bracket.
  if (const auto whole = bare_choice(names, text)) return *whole;
  if (const auto phrase = read_phrase(names, text)) return *phrase;
  if (is_undefined) return {};
  formula::fail_to_read(
      0, {"write one of {choices}, or \"{tie}\" or \"{none}\"", "请填写 {choices} 之一，或“并列”“无法判断”"},
      {{"choices", std::vector(names.begin(), names.end())},
       {"tie", spelling_of_tie(names)},
       {"none", spelling_of_none(names)}});
}

std::string_view spelling_of_none(Names names) { return first_unused(names, nones); }
std::string_view spelling_of_tie(Names names) { return first_unused(names, ties); }

bool says_undefined(std::string_view typed) {
  std::string word = loosely(formula::plain_text(typed, true).text);
  std::erase_if(word, [](char character) { return std::string_view(" (){}").contains(character); });
  return is_one_of(word, "none|undefined|notdefined|indeterminate|nan|0/0|0/0+0|frac00|无|未定义|无定义|无意义|不存在");
}

}  // namespace bayeskit::homework
