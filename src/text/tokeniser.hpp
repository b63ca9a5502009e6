#pragma once

#include "support/dictionary.hpp"
#include "support/input.hpp"
#include "text/words.hpp"

namespace bayeskit {

// Turns text into features. Saved models depend on its output, so a change here needs a new model version.
class Tokeniser {
 public:
  // Reads `lowercase`, `ngrams` and `stopWords`.
  explicit Tokeniser(const Input& options);

  // Leaves the tokens in `words.list`: the words, then their n-grams. Neighbouring characters of an unspaced script
  // always make a pair, since most Chinese words are one or two characters long.
  void tokenise(std::string_view text, Words& words) const;

 private:
  void remove_stop_words(Words& words) const;

  bool lowercase_ = true;
  std::size_t ngrams_ = 1;
  Dictionary stop_words_;
};

}  // namespace bayeskit
