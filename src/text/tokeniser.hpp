#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/dictionary.hpp"
#include "text/words.hpp"

namespace bayeskit {

struct TokenOptions {
  bool normalise = true;  // by unicode::normalised
  bool lowercase = true;
  bool signs = true;       // a currency or percent sign is a word
  std::size_t ngrams = 1;  // runs of up to this many words are tokens too
  std::vector<std::string> stop_words = {};
  // Runs of so many characters are the tokens, in place of words. The three options above then have no effect.
  std::optional<Lengths> characters = {};
};

// The first stage of reading text: a document becomes tokens, which are then counted, and the counts scored by an event
// model. Saved models depend on what each set of options gives, so a new rule needs a new option.
class Tokeniser {
 public:
  explicit Tokeniser(const TokenOptions& options = {});

  // Leaves the tokens in `words.list`: the words, then their n-grams. Neighbouring characters of an unspaced script
  // always make a pair, since most Chinese words are one or two characters long.
  void tokenise(std::string_view text, Words& words) const;

  // The same for a document that comes already cut, with the byte `end`, which is no part of UTF-8, after each token.
  // They are only normalised, unless runs of characters are wanted.
  void take_tokens(std::string_view tokens, char end, Words& words) const;

 private:
  std::string_view normalised(std::string_view text, Words& words) const;
  void split(std::string_view text, Words& words) const;
  void remove_stop_words(Words& words) const;

  TokenOptions options_;
  Dictionary stop_words_;
};

}  // namespace bayeskit
