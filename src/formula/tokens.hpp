#pragma once

#include "formula/formula.hpp"
#include "formula/spelling.hpp"

namespace bayeskit::formula {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    number,
    name,       // a variable or a constant
    function,   // ln, exp, √ and their kind
    aggregate,  // Σ, Π, and mean, min, max or median, which may stand alone
    fraction,   // \frac or \binom, with two operands
    symbol,
  };

  Kind kind = Kind::end;
  char symbol = 0;
  bool after_space = false;
  // What it becomes. For a logarithm or root, `number` is the base or degree, and 0 for the usual one.
  Formula::Node node{};
  bool has_range = false;  // for an aggregate, whether its index was written
  int observation = 0;     // the number of an x that is a single one, or `last`

  static constexpr int last = -1;
};

// The last token is the end.
std::vector<Token> tokenize(const PlainText& plain, const Notation& notation);

// The nodes of a formula, in the order of Formula::nodes.
std::vector<Formula::Node> parse(std::vector<Token> tokens, const Notation& notation);

}  // namespace bayeskit::formula
