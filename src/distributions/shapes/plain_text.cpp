#include <algorithm>
#include <array>

#include "distributions/shapes/equation.hpp"
#include "formula/spelling.hpp"

namespace bayeskit::estimation {
namespace {

struct Symbol {
  std::string_view command;
  std::string_view text;
};

// Greek letters are the parser's to spell, and a function such as \ln reads as its name.
// clang-format off
constexpr auto symbols = std::to_array<Symbol>({
    {"sum", "Σ"}, {"prod", "Π"}, {"propto", "∝"}, {"approx", "≈"}, {"le", "≤"}, {"ge", "≥"}, {"cdot", "·"},
    {"cdots", "…"}, {"times", "×"}, {"ell", "ℓ"}, {"partial", "∂"}, {"infty", "∞"}, {"mid", "|"}, {"quad", ""},
    {"left", ""}, {"right", ""}, {"mathrm", ""}, {"operatorname", ""}, {"arg", "arg"}, {"prime", "′"},
});
// clang-format on

bool is_letter(char character) { return (character | 0x20) >= 'a' && (character | 0x20) <= 'z'; }

// In brackets, unless it is one symbol or is in them already.
std::string grouped(const std::string& text) {
  int depth = 0;
  for (const char character : text) {
    depth += (character == '(' ? 1 : 0) - (character == ')' ? 1 : 0);
    if (depth == 0 && std::string_view(" +-/").contains(character)) return '(' + text + ')';
  }
  return text;
}

class Reader {
 public:
  explicit Reader(std::string_view latex) : rest_(latex) {}

  // Up to the end, or past a closing brace.
  std::string sequence() {
    std::string text;
    while (!rest_.empty() && rest_[0] != '}') {
      const std::string piece = item();
      if ((piece == ")" || piece == ",") && text.ends_with(' ')) text.pop_back();
      if (piece != " " || (!text.empty() && !text.ends_with(' ') && !text.ends_with('('))) text += piece;
    }
    if (!rest_.empty()) rest_.remove_prefix(1);
    if (text.ends_with(' ')) text.pop_back();
    return text;
  }

 private:
  char take() {
    const char character = rest_[0];
    rest_.remove_prefix(1);
    return character;
  }

  std::string item() {
    if (rest_.empty()) return "";
    const char character = take();
    if (character == '{') return sequence();
    if (character == '\\') return command();
    if (character != '^' && character != '_') return {character};
    const std::string script = item();
    if (character == '^' && script == "2") return "²";
    if (character == '_' && script == "i") return "ᵢ";
    return character + grouped(script);
  }

  std::string fraction() {
    const std::string above = grouped(item());
    const std::string text = above + '/' + grouped(item());
    // Before a factor, a/b c could be read as a/(b c).
    const std::string_view next = rest_.substr(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const bool is_followed = !next.empty() && !std::string_view("+-=<>,)}").contains(next[0]) &&
                             !next.starts_with("\\approx") && !next.starts_with("\\right") &&
                             !next.starts_with("\\le ");
    return is_followed ? '(' + text + ')' : text;
  }

  std::string command() {
    if (!is_letter(rest_[0])) return take() == ',' ? " " : "%";
    std::string name;
    while (!rest_.empty() && is_letter(rest_[0])) name += take();
    if (name == "frac") return fraction();
    if (name == "hat") {
      std::string letter = item();
      return letter.insert(std::min(letter.find('_'), letter.size()), "\u0302");
    }
    if (name == "bar") return item() + "\u0304";
    if (name == "sqrt") return "√" + grouped(item());
    if (name == "binom") {
      const std::string all = item();
      return "C(" + all + ", " + item() + ')';
    }

    // Π reads better without its range.
    if (name == "prod" && rest_.starts_with("_{i=1}")) rest_.remove_prefix(rest_.find("} ") + 1);
    const auto symbol = std::ranges::find(symbols, name, &Symbol::command);
    return symbol != symbols.end() ? std::string(symbol->text) : formula::plain_text(name).text;
  }

  std::string_view rest_;
};

}  // namespace

std::string plain_text(std::string_view latex) { return Reader(latex).sequence(); }

}  // namespace bayeskit::estimation
