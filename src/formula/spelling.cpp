#include "formula/spelling.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "support/limits.hpp"
#include "support/normalise.hpp"
#include "support/unicode.hpp"

namespace bayeskit::formula {
namespace {

using unicode::is_digit;

struct Respelling {
  std::string_view from;
  std::string_view to;
};

// clang-format off
constexpr auto greek = std::to_array<Respelling>({
    {"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ε"}, {"zeta", "ζ"}, {"eta", "η"},
    {"theta", "θ"}, {"kappa", "κ"}, {"lambda", "λ"}, {"mu", "μ"}, {"nu", "ν"}, {"pi", "π"}, {"rho", "ρ"},
    {"sigma", "σ"}, {"tau", "τ"}, {"phi", "φ"}, {"chi", "χ"}, {"psi", "ψ"}, {"omega", "ω"}, {"Gamma", "Γ"},
    {"Theta", "Θ"}, {"Lambda", "Λ"}, {"Sigma", "Σ"}, {"Phi", "Φ"},
});

// The first that matches is taken. A backslash that none takes is dropped, so \ln is ln.
constexpr auto respellings = std::to_array<Respelling>({
    {"\\Rightarrow", "⇒"}, {"\\Longrightarrow", "⇒"}, {"\\implies", "⇒"}, {"\\rightarrow", "→"}, {"=>", "⇒"}, {"->", "→"},
    {"\\lbrace", "{"}, {"\\rbrace", "}"}, {"\\textstyle", ""}, {"\\mathop", ""}, {"···", "..."}, {"⋅⋅⋅", "..."},
    {"\\dotsb", "..."}, {"\\dotsc", "..."}, {"\\in ", "∈"}, {"\\in[", "∈["}, {"¯x", "xbar"}, {"x¯", "xbar"}, {"X¯", "xbar"},
    {"\\left", ""}, {"\\right", ""}, {"\\bigg", ""}, {"\\big", ""}, {"\\Big", ""}, {"\\displaystyle", ""},
    {"\\limits", ""}, {"\\(", ""}, {"\\)", ""}, {"\\[", ""}, {"\\]", ""}, {"$", ""}, {"\\,", " "}, {"\\;", " "},
    {"\\!", ""}, {"\\quad", " "}, {"\\var", ""}, {"\\hat", ""}, {"\u0302", ""}, {"\\lvert", "|"}, {"\\rvert", "|"},
    {"\\dfrac", "frac"}, {"\\tfrac", "frac"}, {"\\overline", "bar"}, {"\\approx", "="}, {"≈", "="}, {"\\xi", "ξ"},
    {"\\cdots", "..."}, {"\\ldots", "..."}, {"\\dots", "..."}, {"…", "..."}, {"⋯", "..."},
    {"\\times", "*"}, {"\\cdot", "*"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"∙", "*"}, {"•", "*"}, {"∗", "*"},
    {"✕", "*"}, {"・", "*"}, {"**", "^"}, {"\\div", " / "}, {"÷", " / "}, {"⁄", "/"}, {"∕", "/"}, {"–", "-"}, {"—", "-"},
    {"‐", "-"}, {"{,}", ","}, {"。", "."}, {"【", "["}, {"】", "]"}, {"\u0305", "\u0304"}, {"∑", "Σ"}, {"∏", "Π"},
    {"µ", "μ"}, {"ϑ", "θ"}, {"ϕ", "φ"}, {"ϵ", "ε"}, {"Ф", "Φ"}, {"∼", "~"}, {"≃", "="}, {"≅", "="}, {"≒", "="}, {"\\simeq", "="},
    {"∝", "="}, {"\\propto", "="}, {"\\doteq", "="}, {"\\neq", "≠"}, {"\\leqslant", "≤"}, {"\\leq", "≤"}, {"\\le", "≤"}, {"<=", "≤"}, {"⩽", "≤"},
    {"\\geq", "≥"}, {"\\ge", "≥"}, {">=", "≥"}, {"\\boxed", ""}, {"\\widehat", ""}, {"\\nolimits", ""}, {"\\", ""},
});

constexpr auto fractions = std::to_array<Respelling>({
    {"½", "1/2"}, {"⅓", "1/3"}, {"⅔", "2/3"}, {"¼", "1/4"}, {"¾", "3/4"}, {"⅕", "1/5"}, {"⅖", "2/5"}, {"⅗", "3/5"},
    {"⅘", "4/5"}, {"⅙", "1/6"}, {"⅚", "5/6"}, {"⅐", "1/7"}, {"⅛", "1/8"}, {"⅜", "3/8"}, {"⅝", "5/8"}, {"⅞", "7/8"},
    {"⅑", "1/9"}, {"⅒", "1/10"},
});
// clang-format on

// Commands whose braces only choose a font.
constexpr auto fonts = std::to_array<std::string_view>({"\\mathrm{", "\\text{", "\\operatorname{"});

constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣᵏⁱʲᴺ";
constexpr std::string_view raised_as = "0123456789+-()nxkijN";
constexpr std::u32string_view lowered = U"₀₁₂₃₄₅₆₇₈₉₌₍₎ₙᵢₘⱼₖ";
constexpr std::string_view lowered_as = "0123456789=()nimjk";

void add(PlainText& plain, std::string_view text, std::uint32_t position) {
  plain.text += text;
  plain.positions.resize(plain.text.size(), position);
}

// An equation editor gives its letters in mathematical italics.
char32_t upright(char32_t character) {
  if (character >= U'𝐴' && character <= U'𝑍') return character - U'𝐴' + 'A';
  if (character >= U'𝑎' && character <= U'𝑧') return character - U'𝑎' + 'a';
  return character >= U'𝛼' && character <= U'𝜔' ? character - U'𝛼' + U'α' : character;
}

// One character at a time: width, spaces, and runs of raised or lowered characters.
PlainText level(std::string_view typed) {
  PlainText plain;
  std::uint32_t position = 0;
  bool was_raised = false;
  bool was_lowered = false;
  while (!typed.empty()) {
    if (position >= limits::formula_length) {
      fail_as_too_large(position, {"it is longer than {limit} characters", "长度超过 {limit} 个字符"},
                        {{"limit", limits::formula_length}});
    }
    const char32_t character = unicode::to_half_width(unicode::take(typed));
    const auto up = raised.find(character);
    const auto down = lowered.find(character);
    const bool is_raised = up != std::u32string_view::npos;
    const bool is_lowered = down != std::u32string_view::npos;
    std::string text = was_raised && !is_raised ? ")" : was_lowered && !is_lowered ? "}" : "";
    if (is_raised) {
      (text += was_raised ? "" : "^(") += raised_as[up];
    } else if (is_lowered) {
      (text += was_lowered ? "" : "_{") += lowered_as[down];
    } else if (!unicode::is_invisible(character)) {
      unicode::append(text, unicode::is_space(character) ? U' ' : upright(character));
    }
    add(plain, text, position);
    position += character > 0xFFFF ? 2 : 1;
    was_raised = is_raised;
    was_lowered = is_lowered;
  }
  add(plain, was_raised ? ")" : was_lowered ? "}" : "", position);
  plain.positions.push_back(position);
  return plain;
}

// Neither is empty. The first byte spares nearly every entry of a table its comparison.
bool opens(std::string_view start, std::string_view text) { return start[0] == text[0] && text.starts_with(start); }

const Respelling* respelling_at(std::string_view text) {
  for (const auto table : {std::span<const Respelling>(respellings), std::span<const Respelling>(greek)}) {
    for (const Respelling& entry : table) {
      if (opens(entry.from, text)) return &entry;
    }
  }
  return nullptr;
}

// ¾ alone is (3/4), and after a whole number it makes the mixed number (2+3/4).
void add_fraction(PlainText& plain, std::string_view fraction, std::uint32_t position) {
  const std::size_t end = plain.text.find_last_not_of(' ') + 1;
  std::size_t start = end;
  while (start > 0 && is_digit(plain.text[start - 1])) --start;
  const char before = start > 0 ? plain.text[start - 1] : ' ';
  // A subscript is no whole part, nor is a power or a divisor that a space has ended.
  if (start == end || before == '_' || (end < plain.text.size() && (before == '^' || before == '/'))) {
    add(plain, "(", position);
  } else if (before == '.') {
    add(plain, " ", position);  // 2.5¾ becomes two numbers in a row, which the parser refuses
  } else {
    const std::uint32_t first = plain.positions[start];
    plain.text.insert(start, "(");
    plain.positions.insert(plain.positions.begin() + static_cast<std::ptrdiff_t>(start), first);
    add(plain, "+", position);
  }
  add(plain, fraction, position);
  add(plain, ")", position);
}

// Completes the mixed number 2\frac{3}{4}, and gives how much of `rest` that took. Only a proper fraction of whole
// numbers, set against a whole number, is one.
std::size_t add_latex_fraction(PlainText& plain, std::string_view rest, std::uint32_t position) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t start = plain.text.find_last_not_of(digits) + 1;
  if (start == plain.text.size() || (start > 0 && !std::string_view(" ({[=+-*").contains(plain.text[start - 1])))
    return 0;
  if (!rest.starts_with("\\frac{") && !rest.starts_with("\\dfrac{") && !rest.starts_with("\\tfrac{")) return 0;
  const std::size_t open = rest.find('{') + 1;
  const std::size_t middle = rest.find_first_not_of(digits, open);
  if (middle == open || middle == std::string_view::npos || !rest.substr(middle).starts_with("}{")) return 0;
  const std::size_t close = rest.find_first_not_of(digits, middle + 2);
  if (close == std::string_view::npos || rest[close] != '}') return 0;
  const std::string above(rest.substr(open, middle - open));
  const std::string below(rest.substr(middle + 2, close - middle - 2));
  if (above.size() == below.size() ? above >= below : above.size() > below.size()) return 0;
  add_fraction(plain, above + '/' + below, position);
  return close + 1;
}

}  // namespace

PlainText PlainText::part(std::size_t start, std::size_t end) const {
  const auto kept = std::span(positions).subspan(start, end - start + 1);
  return {text.substr(start, end - start), {kept.begin(), kept.end()}};
}

void PlainText::replace(std::size_t start, std::size_t length, std::string_view with) {
  const std::uint32_t position = positions[start];
  const auto first = positions.begin() + static_cast<std::ptrdiff_t>(start);
  positions.insert(positions.erase(first, first + static_cast<std::ptrdiff_t>(length)), with.size(), position);
  text.replace(start, length, with);
}

int nesting(char character) {
  return std::string_view("([{").contains(character) ? 1 : std::string_view(")]}").contains(character) ? -1 : 0;
}

PlainText plain_text(std::string_view typed, bool after_last_equals) {
  PlainText levelled = level(typed);
  PlainText plain;
  for (std::size_t i = 0; i < levelled.text.size();) {
    const std::string_view rest = std::string_view(levelled.text).substr(i);
    const auto font = std::ranges::find_if(fonts, [&](std::string_view name) { return rest.starts_with(name); });
    if (const auto close = rest.find('}'); font != fonts.end() && close != std::string_view::npos) {
      levelled.text[i + close] = '$';
      i += font->size();
      continue;
    }
    const auto fraction =
        std::ranges::find_if(fractions, [&](const Respelling& entry) { return opens(entry.from, rest); });
    if (fraction != fractions.end()) {
      add_fraction(plain, fraction->to, levelled.positions[i]);
      i += fraction->from.size();
      continue;
    }
    if (const std::size_t taken = add_latex_fraction(plain, rest, levelled.positions[i])) {
      i += taken;
      continue;
    }
    const Respelling* entry = respelling_at(rest);
    add(plain, entry != nullptr ? entry->to : rest.substr(0, 1), levelled.positions[i]);
    i += entry != nullptr ? entry->from.size() : 1;
  }
  plain.positions.push_back(levelled.positions.back());
  if (!after_last_equals) return plain;
  return plain.part(plain.text.rfind('=') + 1, plain.text.find_last_not_of(". ") + 1);
}

bool is_name(std::string_view plain) {
  return !plain.empty() && !unicode::is_digit(plain[0]) &&
         plain.find_first_of(" +-*/^()[]|,.") == std::string_view::npos;
}

bool is_letter(std::string_view plain) {
  const char32_t first = plain.empty() ? 0 : unicode::take(plain);
  return plain.empty() && (((first | 0x20U) >= 'a' && (first | 0x20U) <= 'z') || (first >= U'α' && first <= U'ω'));
}

std::vector<std::string> in_both_cases(const std::string& name) {
  if (name.size() != 1 || !is_letter(name)) return {name};
  return {name, std::string(1, static_cast<char>(name[0] ^ 0x20))};
}

std::string latex_name(std::string_view plain) {
  std::string result;
  bool lowering = false;
  for (std::string_view rest = plain; !rest.empty();) {
    const auto letter = std::ranges::find_if(greek, [&](const Respelling& entry) { return opens(entry.to, rest); });
    const char32_t character = unicode::take(rest);
    if (letter != greek.end()) {
      ((result += '\\') += letter->from) += ' ';
    } else if (character == '_' && !lowering) {
      result += "_{";
      lowering = true;
    } else if (unicode::is_alphanumeric(character)) {
      unicode::append(result, character);
    }
  }
  return lowering ? result + '}' : result;
}

std::string latex_decimal(const std::string& decimal) {
  const auto mark = decimal.find('e');
  if (mark == std::string::npos) return decimal;
  return decimal.substr(0, mark) + " \\times 10^{" + decimal.substr(mark + (decimal[mark + 1] == '+' ? 2 : 1)) + '}';
}

void fail_to_read(std::uint32_t position, const Phrase& reason, Fields fields) {
  fail({"unreadable-formula", "This cannot be read at character {character}: {reason}.",
        "第 {character} 个字符处无法识别：{reason}。"},
       {{"position", position}, {"character", position + 1}, {"reason", say(reason, fields)}});
}

void fail_as_too_large(std::uint32_t position, const Phrase& reason, Fields fields) {
  fail({"formula-too-large", "This is too large to evaluate, at character {character}: {reason}.",
        "第 {character} 个字符处过大，无法计算：{reason}。"},
       {{"position", position}, {"character", position + 1}, {"reason", say(reason, fields)}});
}

}  // namespace bayeskit::formula
