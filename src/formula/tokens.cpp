#include "formula/tokens.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formula/indices.hpp"
#include "formula/spelling.hpp"
#include "support/limits.hpp"
#include "support/parse_double.hpp"
#include "support/unicode.hpp"

namespace bayeskit::formula {
namespace {

using unicode::is_digit;
using enum Formula::Operation;
using Kind = Token::Kind;

struct Word {
  std::string_view spellings;  // separated by spaces
  Kind kind;
  Formula::Operation operation;
  int number = 0;
};

constexpr auto words = std::to_array<Word>({
    {"e", Kind::name, e},
    {"π", Kind::name, pi},
    {"∞ inf infty infinity Infinity", Kind::name, number},
    {"ln log Ln Log LN LOG", Kind::function, log},
    {"lg", Kind::function, log, 10},
    {"exp Exp EXP", Kind::function, exp},
    {"√ sqrt Sqrt SQRT", Kind::function, root},
    {"∛ cbrt", Kind::function, root, 3},
    {"abs", Kind::function, abs},
    {"Γ γ", Kind::function, gamma},
    {"min", Kind::function, min},
    {"max", Kind::function, max},
    {"C choose", Kind::function, choose},
    {"frac", Kind::fraction, divide},
    {"binom", Kind::fraction, choose},
});

constexpr auto answer_words = std::to_array<Word>({
    {"Φ pnorm normcdf", Kind::function, normal},
});

constexpr auto sample_words = std::to_array<Word>({
    {"x X ξ", Kind::name, observation},
    {"n N", Kind::name, size},
    {"x\u0304 X\u0304 ξ\u0304 xbar Xbar x-bar X-bar x拔 X拔 样本均值", Kind::name, mean},
    {"x(1) X(1) x1:n X1:n xmin Xmin", Kind::name, least},
    {"x(n) X(n) xn:n Xn:n x(N) X(N) xmax Xmax", Kind::name, greatest},
    {"sgn sign", Kind::function, sign},
    {"ψ diγ", Kind::function, Formula::Operation::digamma},
    {"Σ sum Sum SUM", Kind::aggregate, sum},
    {"Π prod Prod product", Kind::aggregate, product},
    {"mean Mean avg average bar", Kind::aggregate, mean},
    {"min Min MIN", Kind::aggregate, least},
    {"max Max MAX", Kind::aggregate, greatest},
    {"median", Kind::aggregate, median},
});

// What courses call the sample's moments. S alone is the caller's.
struct Statistic {
  std::string_view spellings;
  std::string_view meaning;
};

constexpr auto statistics = std::to_array<Statistic>({
    {"S^2 S^(2) S^{2} s^2 s^(2) s^{2} S^{*2} Sn-1^2 样本方差", "(Σ(x-xbar)^2/(n-1))"},
    {"Sn^2 Sn^(2) Sn^{2} sn^2 sn^(2) sn^{2} S^2_n S^{2}_n B2", "(Σ(x-xbar)^2/n)"},
    {"A1", "(Σx/n)"},
    {"A2", "(Σx^2/n)"},
});

std::string_view take_spelling(std::string_view& list) {
  const std::string_view spelling = list.substr(0, list.find(' '));
  list.remove_prefix(std::min(list.size(), spelling.size() + 1));
  return spelling;
}

// How much of `text` spells `name`, or 0. Subscript marks are optional on both sides.
std::size_t spelled_length(std::string_view text, std::string_view name) {
  std::size_t length = 0;
  bool braced = false;
  for (const char letter : name) {
    if (letter == '_' || ((letter == '{' || letter == '}') && !name.contains('^'))) continue;
    if (braced && letter == '^' && text.substr(length).starts_with('}')) {
      braced = false;
      ++length;
    }
    if (length > 0 && text.substr(length).starts_with('_')) {
      braced = text.substr(++length).starts_with('{');
      if (braced) ++length;
    }
    if (length == text.size() || text[length] != letter) return 0;
    ++length;
  }
  if (!braced) return length;
  return text.substr(length).starts_with('}') ? length + 1 : 0;
}

class Lexer {
 public:
  Lexer(PlainText plain, const Notation& notation)
      : plain_(std::move(plain)), has_sample_(notation.sample), is_answer_(notation.answer), indices_(plain_.text) {
    if (notation.observation != "x") observations_ = in_both_cases(plain_text(notation.observation).text);
    for (const std::string& name : notation.variables) variables_.push_back(plain_text(name).text);
  }

  std::vector<Token> run() {
    do {
      Token token;
      token.after_space = peek() == ' ';
      while (peek() == ' ') ++at_;
      token.node.position = plain_.positions[at_];
      if (has_sample_) spell_out_statistic();
      if (at_ < plain_.text.size() && !read_number(token) && !read_word(token)) read_symbol(token);
      tokens_.push_back(std::move(token));
      if (has_sample_) skip_size_of_mean();
    } while (tokens_.back().kind != Kind::end);
    if (has_sample_) gather_dots(tokens_);
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] std::string_view rest() const { return std::string_view(plain_.text).substr(at_); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const { return ahead < rest().size() ? rest()[ahead] : '\0'; }

  bool take(char character) {
    if (peek() != character) return false;
    ++at_;
    return true;
  }

  std::string digits() {
    std::string result;
    while (is_digit(peek())) result += plain_.text[at_++];
    return result;
  }

  // The 9 of 6.2e-9 or 6.2 E 9, with its sign.
  std::string exponent() {
    const std::size_t start = at_;
    take(' ');
    if (take('e') || take('E')) {
      const std::string sign = take('-') ? "-" : "";
      if (sign.empty()) take('+');
      if (is_digit(peek())) return sign + digits();
    }
    at_ = start;
    return "0";
  }

  // The digits after the first comma of 1,253.33 or 1,000,000. A lone comma with no point after it is a decimal mark.
  std::string thousands(const std::string& leading) {
    if (leading.empty() || leading.size() > 3 || leading[0] == '0' || brackets_.contains(',')) return "";
    const std::size_t start = at_;
    std::string groups;
    while (peek() == ',' && is_digit(peek(1)) && is_digit(peek(2)) && is_digit(peek(3)) && !is_digit(peek(4))) {
      ++at_;
      groups += digits();
    }
    if (peek() != ',' && (groups.size() > 3 || (peek() == '.' && is_digit(peek(1))))) return groups;
    at_ = start;
    return "";
  }

  bool read_number(Token& token) {
    if (!is_digit(peek()) && (peek() != '.' || !is_digit(peek(1)))) return false;
    token.kind = Kind::number;
    // LaTeX gives \frac12 one digit an operand.
    const auto is_fraction = [&](std::size_t back) {
      return tokens_.size() >= back && tokens_[tokens_.size() - back].kind == Kind::fraction;
    };
    if (is_digit(peek()) && (is_fraction(1) || (is_fraction(2) && tokens_.back().kind == Kind::number))) {
      token.node.number = plain_.text[at_++] - '0';
      return true;
    }
    std::string whole = digits();
    whole += thousands(whole);
    // Between the arguments of min, max or C, a comma only separates.
    if (peek() == ',' && is_digit(peek(1)) && !brackets_.contains(',')) {
      ++at_;
    } else if (peek(1) != '.') {
      take('.');
    }
    const std::string decimals = digits();
    const std::string power = exponent();
    const double place = parse_double(power).value_or(INFINITY) - static_cast<double>(decimals.size());
    if (whole.size() + decimals.size() > limits::formula_digits || std::abs(place) > limits::formula_exponent) {
      fail_as_too_large(token.node.position,
                        {"a number may have {digits} digits and an exponent up to {exponent}",
                         "一个数最多 {digits} 位，指数不超过 {exponent}"},
                        {{"digits", limits::formula_digits}, {"exponent", limits::formula_exponent}});
    }
    token.node.number = *Quantity::parse(whole + '.' + decimals + 'e' + power);
    token.node.place = static_cast<int>(place);
    return true;
  }

  // The longest spelling wins. Of equal ones the caller's variable does, and then the sample's word.
  bool read_word(Token& token) {
    std::size_t longest = 0;
    const auto consider = [&](std::string_view spelling, const Word& word, std::size_t slot) {
      const std::size_t length = spelled_length(rest(), spelling);
      if (length <= longest) return;
      longest = length;
      token.kind = word.kind;
      token.node.operation = word.operation;
      token.node.number = word.operation == number ? Quantity::approximate(INFINITY) : word.number;
      token.node.left = static_cast<std::uint32_t>(slot);
    };
    for (std::size_t slot = 0; slot < variables_.size(); ++slot) {
      consider(variables_[slot], {"", Kind::name, variable}, slot);
    }
    for (const auto table : {std::span(sample_words.data(), has_sample_ ? sample_words.size() : 0),
                             std::span(answer_words.data(), is_answer_ ? answer_words.size() : 0),
                             std::span(words.data(), words.size())}) {
      for (const Word& word : table) {
        for (std::string_view list = word.spellings; !list.empty();) {
          const std::string_view spelling = take_spelling(list);
          consider(spelling, word, 0);
          if (!spelling.starts_with('x')) continue;
          for (const std::string& letter : observations_) consider(letter + std::string(spelling.substr(1)), word, 0);
        }
      }
    }
    if (has_sample_ && indices_.counts_to_m()) consider("m", {"", Kind::name, size}, 0);
    at_ += longest;
    if (token.kind == Kind::function && token.node.operation == log) read_base(token);
    if (token.node.operation == observation) at_ += indices_.read_subscript(rest(), token);
    if (token.kind == Kind::aggregate) {
      const std::size_t range = indices_.read_range(rest());
      token.has_range = range > 0;
      at_ += range;
      if (!token.has_range && peek(1) != '{' && peek(1) != '(' && !is_digit(peek(1))) take('_');  // as in sum_x
    }
    return longest > 0;
  }

  // log_2 8, log_{10} 5 and log2(8), but not log2, which is the logarithm of 2.
  void read_base(Token& token) {
    const std::size_t start = at_;
    const bool lowered = take('_');
    const bool braced = lowered && take('{');
    const std::string base = digits();
    const bool natural = lowered && base.empty() && take('e');
    if ((natural || (!base.empty() && base.size() < 4)) && (braced ? take('}') : lowered || peek() == '(')) {
      if (!natural) token.node.number = *Quantity::parse(base);
    } else {
      at_ = start;
    }
  }

  // A question's own letter s, A or B keeps its meaning.
  void spell_out_statistic() {
    if (peek() != 'S' && std::ranges::any_of(variables_, [&](const std::string& name) { return name[0] == peek(); }))
      return;
    std::size_t longest = 0;
    std::string_view meaning;
    for (const Statistic& statistic : statistics) {
      for (std::string_view list = statistic.spellings; !list.empty();) {
        const std::size_t length = spelled_length(rest(), take_spelling(list));
        if (length <= longest) continue;
        longest = length;
        meaning = statistic.meaning;
      }
    }
    if (longest > 0) plain_.replace(at_, longest, meaning);
  }

  // The n of x̄ₙ, \bar X_n, \bar{X}_n and \overline{X_n} adds nothing.
  void skip_size_of_mean() {
    const auto is_mean = [&](std::size_t back) {
      return tokens_.size() > back && tokens_[tokens_.size() - 1 - back].node.operation == mean;
    };
    Token& token = tokens_.back();
    if (token.observation == Token::last && (is_mean(1) || (is_mean(2) && peek() == '}'))) token.observation = 0;
    if (!(is_mean(0) && token.kind == Kind::name) && !(token.symbol == '}' && is_mean(3))) return;
    for (const std::string_view size : {"_n", "_{n}", "_N", "_{N}"}) at_ += rest().starts_with(size) ? size.size() : 0;
  }

  void read_symbol(Token& token) {
    token.kind = Kind::symbol;
    if (has_sample_ && rest().starts_with("..")) {
      token.symbol = '.';
      while (peek() == '.') ++at_;
      return;
    }
    // Where x names nothing, it is the times sign of 6.2 x 10^-9.
    token.symbol = (peek() == 'x' || peek() == 'X') && !tokens_.empty() ? '*' : peek();
    if (!std::string_view("+-*/^%!|,()[]{}").contains(token.symbol)) refuse_character(token);
    ++at_;
    if (std::string_view("([{").contains(token.symbol)) {
      const auto before = tokens_.empty() ? number : tokens_.back().node.operation;
      const bool is_list = before == min || before == max || before == least || before == greatest || before == choose;
      brackets_ += is_list ? ',' : '(';
    } else if (std::string_view(")]}").contains(token.symbol) && !brackets_.empty()) {
      brackets_.pop_back();
    }
  }

  [[noreturn]] void refuse_character(const Token& token) const {
    std::string_view text = rest();
    std::string character;
    unicode::append(character, unicode::take(text));
    std::vector<std::string> names = variables_;
    if (has_sample_) names.insert(names.end(), {"n", observations_.empty() ? "x" : observations_[0]});
    // The subscript is at fault, and not the mark that lowers it.
    if (character == "_" && !tokens_.empty() && !names.empty()) {
      fail_to_read(
          token.node.position,
          {"no letter has this subscript, and the letters are {names}", "没有带这个下标的字母，可用的字母有 {names}"},
          {{"names", names}});
    }
    if (names.empty()) {
      fail_to_read(token.node.position, {"\"{found}\" has no meaning here", "“{found}”在这里没有意义"},
                   {{"found", character}});
    }
    fail_to_read(token.node.position,
                 {"\"{found}\" has no meaning here, where the letters are {names}",
                  "“{found}”在这里没有意义，可用的字母有 {names}"},
                 {{"found", character}, {"names", names}});
  }

  PlainText plain_;
  bool has_sample_;
  bool is_answer_;
  Indices indices_;
  std::vector<std::string> variables_;
  std::vector<std::string> observations_;  // the question's own letters for x
  std::vector<Token> tokens_;
  std::string brackets_;  // the open ones, with ',' for a list of arguments
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(const PlainText& plain, const Notation& notation) { return Lexer(plain, notation).run(); }

}  // namespace bayeskit::formula
