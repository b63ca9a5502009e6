#include "formula/indices.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

namespace bayeskit::formula {
namespace {

using enum Formula::Operation;
using Kind = Token::Kind;

struct Found {
  std::size_t length = 0;
  char index = 0;
  char size = 0;
};

// In a pattern, # is an index, $ the sample's size and 9 a digit. A round bracket may be typed as a brace, a dot as
// several, and spaces may come anywhere but first.
Found match(std::string_view text, std::string_view pattern) {
  Found found;
  std::size_t at = 0;
  for (const char wanted : pattern) {
    const bool is_continuation = (wanted & 0xC0) == 0x80;
    if (at > 0 && !is_continuation) at = text.find_first_not_of(' ', at);
    if (at >= text.size()) return {};
    const std::string_view allowed = wanted == '#'   ? "ijklmnrt"
                                     : wanted == '$' ? "nNm"
                                     : wanted == '9' ? "123456789"
                                     : wanted == '(' ? "({"
                                     : wanted == ')' ? ")}"
                                                     : std::string_view(&wanted, 1);
    if (!allowed.contains(text[at])) return {};
    if (wanted == '#' || wanted == '9') found.index = text[at];
    if (wanted == '$') found.size = text[at];
    at = wanted == '.' ? std::min(text.find_first_not_of('.', at), text.size()) : at + 1;
  }
  found.length = at;
  return found;
}

Found first_match(std::string_view text, std::initializer_list<std::string_view> patterns) {
  for (const std::string_view pattern : patterns) {
    if (const Found found = match(text, pattern); found.length > 0) return found;
  }
  return {};
}

// Whether two runs of tokens are one term, taken at these two observations.
bool is_same_term(std::span<const Token> one, int first, std::span<const Token> other, int second) {
  int depth = 0;
  bool has_observation = false;
  for (std::size_t i = 0; i < one.size(); ++i) {
    const Token &a = one[i], &b = other[i];
    depth += nesting(a.symbol);
    has_observation = has_observation || a.observation != 0;
    const bool is_alike = a.kind == b.kind && a.symbol == b.symbol && a.node.operation == b.node.operation &&
                          a.node.left == b.node.left && a.node.number == b.node.number;
    const bool is_numbered = a.observation != 0 || b.observation != 0;
    if (depth < 0 || !is_alike || (is_numbered && (a.observation != first || b.observation != second))) return false;
  }
  return depth == 0 && has_observation;
}

// The aggregate whose brackets hold the token at this place, or `number` for none.
Formula::Operation enclosing(std::span<const Token> tokens, std::size_t at) {
  for (int depth = 0; at-- > 1;) {
    depth += nesting(tokens[at].symbol);
    if (depth > 0) return tokens[at - 1].kind == Kind::aggregate ? tokens[at - 1].node.operation : number;
  }
  return number;
}

// Replaces the list around the dots at `dots`, if its terms have `length` tokens each.
bool gather(std::vector<Token>& tokens, std::size_t dots, std::size_t length) {
  const auto joins = [&](std::size_t at) { return std::string_view("+-*,").contains(tokens[at].symbol); };
  const char joint = joins(dots + 1) ? tokens[dots + 1].symbol : '\0';
  const std::size_t last = dots + (joint != 0 ? 2 : 1);
  const std::size_t end = last + length;
  if (end >= tokens.size() || tokens[end].symbol == '^' || tokens[end].symbol == '!') return false;
  const std::span<const Token> all(tokens);
  const std::span<const Token> term = all.subspan(last, length);

  // Back through x₃, x₂ and x₁. A comma before the dots is often left out.
  std::size_t start = dots;
  for (int expected = -1; expected != 0; --expected) {
    const bool is_joined = start > 0 && joint != 0 && tokens[start - 1].symbol == joint;
    if ((!is_joined && (joint == '+' || joint == '-')) || start < length + (is_joined ? 1 : 0)) return false;
    start -= length + (is_joined ? 1 : 0);
    const auto earlier = all.subspan(start, length);
    if (expected < 0) expected = std::ranges::max(earlier, {}, &Token::observation).observation;
    if (expected <= 0 || !is_same_term(earlier, expected, term, Token::last)) return false;
  }

  const char before = start > 0 ? tokens[start - 1].symbol : '(';
  const bool is_whole = (joint == '-' ? before == '-' : nesting(before) > 0 || before == '+' || before == ',') &&
                        (tokens[end].kind == Kind::end || nesting(tokens[end].symbol) < 0 ||
                         std::string_view("+-,").contains(tokens[end].symbol));
  const bool is_product = joint == 0 || joint == '*';
  const auto operation = joint == ',' ? enclosing(tokens, start) : is_product ? product : sum;
  if ((!is_product && !is_whole) || operation == number) return false;
  // Beside other arguments, only a least or greatest value can stand for the list.
  const bool is_alone = nesting(before) > 0 && nesting(tokens[end].symbol) < 0;
  if (joint == ',' && !is_alone && operation != least && operation != greatest) return false;

  const std::uint32_t position = tokens[start].node.position;
  const auto symbol = [&](char which) { return Token{Kind::symbol, which, false, {.position = position}}; };
  std::vector<Token> gathered(term.begin(), term.end());
  for (Token& token : gathered) token.observation = 0;
  if (joint != ',' || !is_alone) {
    const Token aggregate{Kind::aggregate, 0, false, {.operation = operation, .position = position}};
    gathered.insert(gathered.begin(), {symbol('('), aggregate, symbol('(')});
    gathered.insert(gathered.end(), 2, symbol(')'));
  }
  gathered.front().after_space = tokens[start].after_space;
  const auto first = tokens.begin() + static_cast<std::ptrdiff_t>(start);
  tokens.insert(tokens.erase(first, first + static_cast<std::ptrdiff_t>(end - start)), gathered.begin(),
                gathered.end());
  return true;
}

}  // namespace

std::size_t Indices::read_range(std::string_view text) {
  std::size_t length = 0;
  // The lower limit and the upper, in either order.
  for (int limit = 0; limit < 2; ++limit) {
    const std::size_t spaces = std::min(text.find_first_not_of(' ', length), text.size()) - length;
    const Found found = first_match(
        text.substr(length + spaces),
        {"_(#=1)",       "_(#)",       "_(1)",     "_(1≤#≤$)", "_(#≤$)",   "_(#=1,.,$)", "_(#=1,2,.,$)", "_(#=1.$)",
         "_(#=1:$)",     "_(#=1to$)",  "_(#∈[$])", "_#=1",     "_1",       "#=1to$",     "#=1",          "(#=1to$)",
         "(#=1,$)",      "(#=1.$)",    "(#=1→$)",  "(#=1~$)",  "(#=1到$)", "(#从1到$)",  "(1≤#≤$)",      "(#=1)",
         "from#=1to$of", "from#=1to$", "^($)",     "^$",       "_#"});
    // The l of sum_ln x and the m of sum_mean begin a word.
    const bool is_word =
        found.length == 2 && found.index != 0 &&
        first_match(text.substr(length + spaces + 1), {"ln", "log", "lg", "mi", "ma", "me"}).length > 0;
    if (found.length == 0 || is_word) break;
    length += spaces + found.length;
    if (found.index != 0) bound_ += found.index;
  }
  return length;
}

std::size_t Indices::read_subscript(std::string_view text, Token& token) const {
  // Unless it is an index, a letter against x is a factor, and a raised one a power.
  const Found marked = first_match(text, {"_(#)", "_#", "^((#))", "_((#))"});
  const Found found = marked.length > 0 ? marked : first_match(text, {"#", "[#]", "(#)", "_(#)", "^(#)"});
  const bool is_size = found.index == 'n' || found.index == 'm';
  const bool is_word = found.length == 1 && first_match(text, {"ln", "log", "mi", "ma", "me"}).length > 0;
  if (found.length > 0 && !is_word && (bound_.contains(found.index) || (marked.length > 0 && !is_size))) {
    return found.length;
  }
  const Found numbered = has_dots_ ? first_match(text, {"_(9)", "_9", "9", "^((9))", "_($)", "_$", "$", "^(($))"})
                                   : first_match(text, {"_(9)", "_9", "_($)", "_$"});
  if (numbered.length > 0) token.observation = numbered.size != 0 ? Token::last : numbered.index - '0';
  return numbered.length;
}

void gather_dots(std::vector<Token>& tokens) {
  const auto is_open = [](const Token& token) { return token.symbol == '.'; };
  for (auto dots = std::ranges::find_if(tokens, is_open); dots != tokens.end();
       dots = std::ranges::find_if(tokens, is_open)) {
    const auto at = static_cast<std::size_t>(dots - tokens.begin());
    std::size_t length = 1;
    while (length <= at && !gather(tokens, at, length)) ++length;
    if (length > at) {
      fail_to_read(dots->node.position, {"dots should run from the first observation to the last, as in x1 + … + xn",
                                         "省略号应从第一个观测值写到最后一个，如 x1 + … + xn"});
    }
  }
  for (const Token& token : tokens) {
    if (token.observation == 0) continue;
    fail_to_read(token.node.position, {"a single observation cannot be used; the least is x_(1) and the greatest x_(n)",
                                       "不能使用单个观测值；最小值写作 x_(1)，最大值写作 x_(n)"});
  }
}

}  // namespace bayeskit::formula
