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
  const Tokeniser tokeniser{Input(Value::object({{"lowercase", input.size() % 2 == 0},
                                                 {"ngrams", 1 + input.size() % 3},
                                                 {"stopWords", Value::list({"the", "的", input.substr(0, 2)})}}))};
  // A no-break space adds no word, but takes ASCII off its fast path.
  require(tokens(tokeniser, input) == tokens(tokeniser, "\u00A0" + std::string(input)));
}

}  // namespace bayeskit::fuzz
