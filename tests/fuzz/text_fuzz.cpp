// Documents, through every setting of the tokeniser.
#include <string>
#include <vector>

#include "fuzz.hpp"
#include "text/tokeniser.hpp"

namespace bayeskit::fuzz {
namespace {

std::vector<std::string> tokens(const Tokeniser& tokeniser, std::string_view text) {
  static Words words;  // reused, as a model reuses it
  tokeniser.tokenise(text, words);
  std::vector<std::string> found;
  for (const Slice word : words.list) {
    require(word.size > 0);
    found.emplace_back(words.text(word));
  }
  return found;
}

}  // namespace

void exercise(std::string_view input) {
  TokenOptions options{.normalise = input.size() % 7 != 0,
                       .lowercase = input.size() % 2 == 0,
                       .ngrams = 1 + input.size() % 3,
                       .stop_words = {"the", "的", std::string(input.substr(0, 2))}};
  if (input.size() % 5 == 0) options.characters = Lengths{2, 5};
  const Tokeniser tokeniser(options);
  // A no-break space adds no word, but takes ASCII off its fast path.
  require(tokens(tokeniser, input) == tokens(tokeniser, "\u00A0" + std::string(input)));
}

}  // namespace bayeskit::fuzz
