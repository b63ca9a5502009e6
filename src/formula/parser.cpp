#include <optional>
#include <utility>

#include "formula/spelling.hpp"
#include "formula/tokens.hpp"
#include "support/limits.hpp"

namespace bayeskit::formula {
namespace {

using enum Formula::Operation;
using Kind = Token::Kind;
using Index = std::uint32_t;

// Recursive descent, with the habits of handwriting: Σx²/2n divides by 2n, and Σ reaches as far as x does.
class Parser {
 public:
  explicit Parser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  std::vector<Formula::Node> run(bool has_free_observation) {
    const Index whole = expression();
    if (next().kind != Kind::end) refuse({"an operator is missing, or a bracket is extra", "缺少运算符，或多了括号"});
    if (const Formula::Node* loose = &nodes_[whole]; loose->has_observation && !has_free_observation) {
      while (loose->operation != observation) {
        loose = &nodes_[nodes_[loose->left].has_observation ? loose->left : loose->right];
      }
      fail_to_read(loose->position, {"x stands for each observation, so it belongs under Σ, Π, mean, min or max",
                                     "x 表示每个观测值，应写在 Σ、Π、mean、min 或 max 之内"});
    }
    return std::move(nodes_);
  }

 private:
  // One factor of a term, or a Σ that waits for the factors after it.
  struct Link {
    Formula::Operation joint;
    std::uint32_t position;
    Index node = 0;
    const Token* aggregate = nullptr;
  };

  [[nodiscard]] const Token& next(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] const Token& last() const { return tokens_[at_ - 1]; }
  [[nodiscard]] bool at_bracket() const { return next().symbol == '(' || next().symbol == '[' || next().symbol == '{'; }
  [[noreturn]] void refuse(const Phrase& reason) const { fail_to_read(next().node.position, reason); }

  bool take(char symbol) {
    if (next().symbol != symbol) return false;
    ++at_;
    return true;
  }

  Index add_node(Formula::Node node) {
    nodes_.push_back(std::move(node));
    return static_cast<Index>(nodes_.size() - 1);
  }

  Index combine(Formula::Operation operation, std::uint32_t position, Index left, Index right) {
    const bool binds = operation >= sum && operation <= median;
    return add_node(
        {operation, left, right, position, !binds && (nodes_[left].has_observation || nodes_[right].has_observation)});
  }
  Index apply(Formula::Operation operation, std::uint32_t position, Index operand) {
    return combine(operation, position, operand, operand);
  }
  Index literal(const Quantity& value, std::uint32_t position) {
    return add_node({.position = position, .number = value});
  }
  Index each_observation(std::uint32_t position) { return add_node({observation, 0, 0, position, true}); }

  Index expression() {
    Index result = term();
    while (take('+') || take('-')) {
      const Token& sign = last();
      result = combine(sign.symbol == '+' ? add : subtract, sign.node.position, result, term());
    }
    return result;
  }

  // Whether a factor follows with no sign before it. Two numbers in a row are a slip, or a mixed number.
  [[nodiscard]] bool at_factor() const {
    // A power may follow a letter, as in θ 2^θ.
    const bool is_power = next().after_space && next(1).symbol == '^';
    if (next().kind == Kind::number) return last().kind != Kind::number && (last().kind != Kind::name || is_power);
    if (next().kind == Kind::symbol) return at_bracket() || (next().symbol == '|' && !in_bars_);
    return next().kind != Kind::end;
  }

  // Whether the next factor is written against the last, as in 2πσ, so that the two stay together.
  [[nodiscard]] bool at_attached_factor() const {
    if (next().after_space) return false;
    if (next().kind == Kind::name) return next().node.operation != e;
    return next().node.operation == root || (next().symbol == '(' && last().kind == Kind::name);
  }

  Index attached(Index first) {
    while (at_attached_factor()) {
      const std::uint32_t position = next().node.position;
      first = combine(multiply, position, first, factor());
    }
    return first;
  }

  // Σ(x − μ)² sums the squares, but sum(x)² squares the sum.
  [[nodiscard]] bool at_open_sum() const {
    const bool of_x = next(1).symbol == '(' && next(2).node.operation == observation && next(3).symbol == ')';
    return (next().node.operation == sum || next().node.operation == product) && (!of_x || next().has_range);
  }

  // After ÷ or a spaced slash, a tight fraction of plain numbers is one divisor: 4/45 ÷ 5/36.
  Index divisor() {
    const bool is_loose = last().after_space || next().after_space;
    const std::size_t sign = next().symbol == '-' || next().symbol == '+' ? 1 : 0;
    const auto is_tight_fraction = [&](std::size_t slash) {
      return next(slash).symbol == '/' && !next(slash).after_space && next(slash + 1).kind == Kind::number &&
             !next(slash + 1).after_space;
    };
    if (!is_loose || next(sign).kind != Kind::number || !is_tight_fraction(sign + 1)) return attached(factor());
    Index result = factor();
    while (is_tight_fraction(0)) {
      const std::uint32_t position = tokens_[at_++].node.position;
      result = combine(divide, position, result, attached(factor()));
    }
    return result;
  }

  Index term() {
    std::vector<Link> links;
    for (Formula::Operation joint = multiply;;) {
      const std::uint32_t position = links.empty() || last().symbol == 0 ? next().node.position : last().node.position;
      if (at_open_sum()) {
        links.push_back({joint, position, 0, &tokens_[at_++]});
        joint = multiply;
        continue;
      }
      links.push_back({joint, position, joint == divide ? divisor() : factor()});
      joint = take('/') ? divide : multiply;
      if (joint == multiply && !take('*') && !at_factor()) break;
    }
    for (std::size_t i = links.size(); i-- > 0;) {
      if (links[i].aggregate == nullptr) continue;
      std::size_t end = links.size();
      while (end > i + 2 && !nodes_[links[end - 1].node].has_observation) --end;
      const Formula::Node& sign = links[i].aggregate->node;
      links[i].node = apply(sign.operation, sign.position, chain(std::span(links).subspan(i + 1, end - i - 1)));
      links.erase(links.begin() + static_cast<std::ptrdiff_t>(i + 1), links.begin() + static_cast<std::ptrdiff_t>(end));
    }
    return chain(links);
  }

  Index chain(std::span<const Link> links) {
    Index result = links.front().node;
    for (const Link& link : links.subspan(1)) result = combine(link.joint, link.position, result, link.node);
    return result;
  }

  Index factor() {
    if (++depth_ > limits::formula_depth) {
      fail_as_too_large(next().node.position, {"it is nested more than {limit} deep", "嵌套超过 {limit} 层"},
                        {{"limit", limits::formula_depth}});
    }
    const std::uint32_t position = next().node.position;
    const Index result = take('-') ? apply(negate, position, factor()) : take('+') ? factor() : raised(primary());
    --depth_;
    return result;
  }

  Index raised(Index base) {
    while (take('%') || take('!')) base = apply(last().symbol == '%' ? percent : factorial, last().node.position, base);
    if (!take('^')) return base;
    const std::uint32_t position = last().node.position;
    // e^-λx raises e to the whole of -λx, while θ^2x is θ² times x.
    const bool is_signed = next().symbol == '-';
    return combine(power, position, base, is_signed ? attached(factor()) : factor());
  }

  Index primary() {
    if (at_bracket() || next().symbol == '|') return bracketed();
    if (next().kind == Kind::end || next().kind == Kind::symbol) {
      refuse({"a number or a bracket should come here", "这里应是数或括号"});
    }
    const bool is_open_sum = at_open_sum();
    const Token& token = tokens_[at_++];
    const Formula::Node& node = token.node;
    if (token.kind == Kind::function) return call(node);
    if (token.kind == Kind::fraction) {
      const Index above = operand();
      return combine(node.operation, node.position, above, operand());
    }
    if (is_open_sum) return apply(node.operation, node.position, factor());
    if (token.kind == Kind::aggregate) {
      if (at_bracket()) return arguments(node);
      if (next().symbol == '|' && !in_bars_) return apply(node.operation, node.position, bracketed());
      if (token.has_range && at_factor()) return apply(node.operation, node.position, factor());
      if (next().node.operation == observation) ++at_;
    }
    if (node.operation == observation) return each_observation(node.position);
    return node.operation >= sum ? apply(node.operation, node.position, each_observation(node.position))
                                 : add_node(node);
  }

  Index operand() {
    if (!at_bracket() && next().kind != Kind::number && next().kind != Kind::name) {
      refuse({"a fraction needs two parts in braces", "分式需要用花括号写出两部分"});
    }
    return primary();
  }

  void close(char opening) {
    // ( is followed by ) in ASCII, and [ and { by their partners two places on.
    if (!take(opening == '|' ? '|' : static_cast<char>(opening + (opening == '(' ? 1 : 2)))) {
      refuse({"a bracket is not closed", "括号没有闭合"});
    }
  }

  Index bracketed() {
    const Token& opening = tokens_[at_++];
    const bool was_in_bars = std::exchange(in_bars_, opening.symbol == '|');
    const Index inside = expression();
    close(opening.symbol);
    in_bars_ = was_in_bars;
    return opening.symbol == '|' ? apply(abs, opening.node.position, inside) : inside;
  }

  // min(a, b, …) and C(n, k), or an aggregate of one expression.
  Index arguments(const Formula::Node& function) {
    if (!at_bracket()) refuse({"its arguments should follow in brackets", "其后应是括号中的参数"});
    const char opening = tokens_[at_++].symbol;
    const auto operation = function.operation;
    const auto pairwise = operation == least ? min : operation == greatest ? max : operation;
    Index result = expression();
    std::size_t count = 1;
    for (; pairwise >= min && (pairwise != choose || count < 2) && take(','); ++count) {
      result = combine(pairwise, function.position, result, expression());
    }
    if (count == 1 && operation >= min) refuse({"a second argument should come here", "这里应有第二个参数"});
    close(opening);
    return count == 1 ? apply(operation, function.position, result) : result;
  }

  // What a function takes without brackets: ln x², ln 2π, and the fraction of ln 3/5.
  Index bare_argument() {
    const bool is_number = next().kind == Kind::number;
    const bool is_fraction = is_number && next().after_space && next(1).symbol == '/' && !next(1).after_space &&
                             next(2).kind == Kind::number;
    const Index first = factor();
    if (!is_fraction) return is_number && next().kind == Kind::name ? attached(first) : first;
    const std::uint32_t position = tokens_[at_++].node.position;
    return combine(divide, position, first, factor());
  }

  Index call(const Formula::Node& function) {
    const std::uint32_t position = function.position;
    if (function.operation >= min) return arguments(function);
    std::optional<Index> degree;
    if (function.number.sign() != 0) degree = literal(function.number, position);
    if (function.operation == root && next().symbol == '[' && next(2).symbol == ']' && next(3).symbol == '{') {
      degree = bracketed();
    }
    const Index argument = at_bracket() ? bracketed() : bare_argument();
    if (!degree) return apply(function.operation, position, argument);
    if (function.operation == root) {
      return combine(power, position, argument, combine(divide, position, literal(1, position), *degree));
    }
    const Index natural = apply(log, position, argument);
    return combine(divide, position, natural, apply(log, position, *degree));
  }

  std::vector<Token> tokens_;
  std::vector<Formula::Node> nodes_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  bool in_bars_ = false;
};

}  // namespace

std::vector<Formula::Node> parse(std::vector<Token> tokens, const Notation& notation) {
  return Parser(std::move(tokens)).run(notation.has_free_observation);
}

}  // namespace bayeskit::formula
