#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/dictionary.hpp"

namespace bayeskit {

struct Lengths {
  static constexpr std::size_t longest = 10;
  std::size_t least;
  std::size_t most;
  bool operator==(const Lengths&) const = default;
};

// A document cut into tokens. It is reused from one document to the next, so cutting allocates nothing.
class Words {
 public:
  // A word is a run of letters, digits and underscores in any script. An emoji is a word, and so is each character
  // of a script that is written without spaces, and with `signs` each currency or percent sign.
  void split(std::string_view text, bool lowercase, bool signs);
  // The same, several times as fast, or false if the text is not ASCII.
  bool split_ascii(std::string_view text, bool lowercase, bool signs);
  // Every run of so many characters in what lies between spaces, counting one space at each end.
  void split_characters(std::string_view text, bool lowercase, Lengths lengths);
  // What comes before each `end`.
  void split_at(std::string_view text, char end);

  // Appends the run of `count` words from `first` as one more word.
  void join(std::size_t first, std::size_t count);

  // Whether word i + 1 follows word i with nothing between, as characters of Chinese do.
  [[nodiscard]] bool touches_next(std::size_t i) const { return list[i].start + list[i].size == list[i + 1].start; }
  [[nodiscard]] std::string_view text(Slice word) const { return {bytes_.data() + word.start, word.size}; }
  // What `list` slices, for Dictionary::find_all.
  [[nodiscard]] const char* padded_text();

  std::vector<Slice> list;
  bool has_unspaced = false;
  std::string normal_text;  // room for the document to be normalised in

 private:
  void insert_ascii_signs(std::string_view text);

  std::string bytes_;
  std::vector<std::uint32_t> edges_;  // starts and ends of words, alternating
};

}  // namespace bayeskit
