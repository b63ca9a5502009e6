#include "support/dictionary.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "numeric/random.hpp"

namespace bayeskit {
namespace {

// Few letters and every length around the longest that an entry holds whole, so that near misses are common.
std::string random_word(Random& random) {
  const std::string letters("a\0\xFF", 3);
  std::string word(random.below(15), 'a');
  for (int edits = 0; edits < 2 && !word.empty(); ++edits) word[random.next() % word.size()] = letters[random.below(3)];
  return word;
}

}  // namespace

TEST_CASE("a dictionary agrees with std::map through additions, look-ups, copies and truncations", "[support]") {
  Random random(7);
  Dictionary dictionary;
  std::map<std::string, std::uint32_t> expected;
  for (int round = 0; round < 60; ++round) {
    for (int added = 0; added < 40; ++added) {
      const std::string word = random_word(random);
      const std::uint32_t id = expected.emplace(word, expected.size()).first->second;
      REQUIRE(dictionary.intern(word) == id);
      REQUIRE(dictionary[id] == word);
    }
    if (round % 3 == 0) {
      const std::size_t size = expected.size() - random.next() % (expected.size() / 4 + 1);
      dictionary.truncate(size);
      std::erase_if(expected, [&](const auto& entry) { return entry.second >= size; });
    }
    if (round % 7 == 0) dictionary = Dictionary(dictionary);
    if (round == 30) dictionary.reserve(5000);
    REQUIRE(dictionary.size() == expected.size());

    std::string text;
    std::vector<Slice> slices;
    std::vector<std::uint32_t> wanted;
    bool are_known = true;
    for (int asked = round % 2 == 0 ? 1 : 50; asked > 0; --asked) {
      const std::string word = random_word(random);
      slices.push_back({static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(word.size())});
      text += word;
      are_known = are_known && expected.contains(word);
      wanted.push_back(expected.contains(word) ? expected[word] : Dictionary::absent);
      REQUIRE(dictionary.find(word) == wanted.back());
    }
    text.append(text_padding, 'a');
    std::vector<std::uint32_t> ids(slices.size());
    CHECK(dictionary.find_all(text.data(), slices, ids.data()) == are_known);
    REQUIRE(ids == wanted);
  }
}

}  // namespace bayeskit
