#include "text/tokeniser.hpp"

#include <algorithm>

#include "support/normalise.hpp"

namespace bayeskit {
namespace {

// The run of up to `most` touching words from `first`, which is how a word of an unspaced script arrives.
std::size_t touching_run(const Words& words, std::size_t first, std::size_t most) {
  std::size_t count = 1;
  while (count < most && first + count < words.list.size() && words.touches_next(first + count - 1)) ++count;
  return count;
}

std::string_view run_text(const Words& words, std::size_t first, std::size_t count) {
  const Slice last = words.list[first + count - 1];
  return words.text({words.list[first].start, last.start + last.size - words.list[first].start});
}

constexpr std::size_t longest_stop_word = 8;

}  // namespace

Tokeniser::Tokeniser(const TokenOptions& options) : options_(options) {
  // Stop words are cut as text is, so that "Don't" stops what "don't" becomes.
  Words words;
  for (const std::string& stop_word : options.stop_words) {
    split(stop_word, words);
    for (std::size_t i = 0, count = 0; i < words.list.size(); i += count) {
      count = touching_run(words, i, longest_stop_word);
      stop_words_.intern(run_text(words, i, count));
    }
  }
}

std::string_view Tokeniser::normalised(std::string_view text, Words& words) const {
  return options_.normalise ? unicode::normalised(text, words.normal_text) : text;
}

void Tokeniser::split(std::string_view text, Words& words) const {
  if (words.split_ascii(text, options_.lowercase, options_.signs)) return;
  words.split(normalised(text, words), options_.lowercase, options_.signs);
}

void Tokeniser::remove_stop_words(Words& words) const {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < words.list.size();) {
    std::size_t count = touching_run(words, i, longest_stop_word);
    while (count > 0 && stop_words_.find(run_text(words, i, count)) == Dictionary::absent) --count;
    if (count == 0) words.list[kept++] = words.list[i++];
    i += count;
  }
  words.list.resize(kept);
}

void Tokeniser::tokenise(std::string_view text, Words& words) const {
  if (options_.characters)
    return words.split_characters(normalised(text, words), options_.lowercase, *options_.characters);
  split(text, words);
  if (stop_words_.size() > 0) remove_stop_words(words);
  const std::size_t singles = words.list.size();
  const std::size_t longest = options_.ngrams == 1 && words.has_unspaced ? 2 : options_.ngrams;
  for (std::size_t count = 2; count <= longest; ++count) {
    for (std::size_t i = 0; i + count <= singles; ++i) {
      if (count <= options_.ngrams || words.touches_next(i)) words.join(i, count);
    }
  }
}

void Tokeniser::take_tokens(std::string_view tokens, char end, Words& words) const {
  if (options_.characters) {
    std::string text(tokens);
    std::ranges::replace(text, end, ' ');
    return tokenise(text, words);
  }
  words.split_at(normalised(tokens, words), end);
  if (options_.normalise) std::erase_if(words.list, [](Slice token) { return token.size == 0; });
}

}  // namespace bayeskit
