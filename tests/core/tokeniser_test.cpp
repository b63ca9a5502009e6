#include "text/tokeniser.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "support/normalise.hpp"

namespace bayeskit {
namespace {

using Texts = std::vector<std::string>;

Texts listed(const Words& words) {
  Texts texts;
  for (const Slice word : words.list) texts.emplace_back(words.text(word));
  return texts;
}

Texts tokens(std::string_view text, const TokenOptions& options = {}) {
  static Words words;  // reused, as a model reuses it
  Tokeniser(options).tokenise(text, words);
  return listed(words);
}

// Stands in for the host while it lives. It composes é, and keeps what it was asked.
struct FakeHost {
  static inline Texts asked;

  FakeHost() {
    asked.clear();
    unicode::use_nfkc([](const std::string& text) {
      std::string composed = asked.emplace_back(text);
      for (std::size_t at = 0; (at = composed.find("e\u0301")) != std::string::npos;) composed.replace(at, 3, "é");
      return composed;
    });
  }
  ~FakeHost() { unicode::use_nfkc(nullptr); }
};

TEST_CASE("Words are runs of letters, digits and underscores") {
  CHECK(tokens("Don't STOP_me, 2day!") == Texts{"don", "t", "stop_me", "2day"});
  CHECK(tokens("Größe ΟΔΟΣ", {.lowercase = false}) == Texts{"Größe", "ΟΔΟΣ"});
  CHECK(tokens("ok👍👍") == Texts{"ok", "👍", "👍"});
  CHECK(tokens(" ,. ").empty());
  CHECK(tokens("").empty());
}

TEST_CASE("An unspaced script gives its characters and their pairs") {
  CHECK(tokens("米饭，好吃ＯＫ") == Texts{"米", "饭", "好", "吃", "ok", "米饭", "好吃"});
  CHECK(tokens("我的米饭", {.stop_words = {"的"}}) == Texts{"我", "米", "饭", "米饭"});
}

TEST_CASE("Word n-grams are made once stop words are out") {
  CHECK(tokens("The cat sat down", {.ngrams = 3, .stop_words = {"THE"}}) ==
        Texts{"cat", "sat", "down", "cat sat", "sat down", "cat sat down"});
}

TEST_CASE("Currency and percent signs are words") {
  CHECK(tokens("$5 or 10%$") == Texts{"$", "5", "or", "10", "%", "$"});
  CHECK(tokens("£5 ₹6 ฿7") == Texts{"£", "5", "₹", "6", "฿", "7"});
  CHECK(tokens("$5", {.ngrams = 2}) == Texts{"$", "5", "$ 5"});
  CHECK(tokens("$5 £6 7%", {.signs = false}) == Texts{"5", "6", "7"});
  CHECK(tokens("$5 7%", {.stop_words = {"%"}}) == Texts{"$", "5", "7"});
}

TEST_CASE("Runs of characters stay within words") {
  CHECK(tokens("Ab\n c!", {.characters = Lengths{2, 3}}) ==
        Texts{" a", "ab", "b ", " ab", "ab ", " c", "c!", "! ", " c!", "c! "});
  CHECK(tokens("好é", {.characters = Lengths{3, 9}}) == Texts{" 好é", "好é ", " 好é "});
  CHECK(tokens("a", {.characters = Lengths{5, 6}}) == Texts{" a "});
  CHECK(tokens("a", {.characters = Lengths{1, 1}}) == Texts{" ", "a", " "});
  CHECK(tokens(" \t", {.characters = Lengths{1, 5}}).empty());
}

TEST_CASE("Invisible characters and styles hide no word") {
  const FakeHost host;
  CHECK(tokens("fr\u200Bee ca\u00ADsh n\u2062ow 🅵🆁🅴🅴 w\u0336in") == Texts{"free", "cash", "now", "free", "win"});
  CHECK(tokens("cafe\u200D\u0301") == Texts{"café"});
  CHECK(tokens("café noir", {.stop_words = {"cafe\u0301"}}) == Texts{"noir"});
  CHECK(tokens("fr\u200Bee cafe\u0301", {.normalise = false}) == Texts{"fr", "ee", "cafe\u0301"});
}

TEST_CASE("Ready tokens are only normalised") {
  const FakeHost host;
  Words words;
  Tokeniser().take_tokens("New York\xFF\u200B\xFFthe\u0301\xFF\u0301\xFF", '\xFF', words);
  CHECK(listed(words) == Texts{"New York", "thé", "\u0301"});
  Tokeniser({.characters = Lengths{3, 3}}).take_tokens("X\xFFy\xFF", '\xFF', words);
  CHECK(listed(words) == Texts{" x ", " y "});
}

TEST_CASE("The host is asked only where it must be") {
  const FakeHost host;
  CHECK(unicode::normalised("好吃，真快！… café 10² Привет\u00A0👍") == "好吃,真快!… café 10² Привет 👍");
  CHECK(FakeHost::asked.empty());
  CHECK(unicode::normalised("a™e\u0301½b") == "a™é½b");
  CHECK(FakeHost::asked == Texts{"e\u0301"});
}

TEST_CASE("An endless run of accents reaches the host in short pieces") {
  const FakeHost host;
  std::string text = "a";
  for (int i = 0; i < 5000; ++i) text += "\u0316\u0300";
  CHECK(unicode::normalised(text) == text);
  CHECK(FakeHost::asked.size() > 5);
}

TEST_CASE("The ASCII path and the general one agree") {
  constexpr std::string_view alphabet = "aZ9_$% .-\n";
  std::mt19937 random(7);
  for (std::size_t round = 0; round < 300; ++round) {
    std::string text;
    for (std::size_t size = random() % 200; text.size() < size;) text += alphabet[random() % alphabet.size()];
    const TokenOptions options{.lowercase = round % 2 == 0, .signs = round % 5 != 0, .ngrams = 1 + round % 3};
    CAPTURE(text);
    CHECK(tokens(text, options) == tokens("«" + text, options));
  }
}

TEST_CASE("Any bytes give tokens that are not empty") {
  std::mt19937 random(8);
  for (std::size_t round = 0; round < 300; ++round) {
    std::string text;
    for (std::size_t size = random() % 40; text.size() < size;) text += static_cast<char>(random());
    for (const TokenOptions& options : {TokenOptions{.ngrams = 2}, TokenOptions{.characters = Lengths{1, 4}}}) {
      for (const std::string& token : tokens(text, options)) REQUIRE(!token.empty());
    }
  }
}

}  // namespace
}  // namespace bayeskit
