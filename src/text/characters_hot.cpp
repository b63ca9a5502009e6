// The part of Words that cuts runs of characters.
#include <algorithm>

#include "support/unicode.hpp"
#include "text/words.hpp"

namespace bayeskit {

// Every run is a slice of one copy of the text, in which a single space both ends a word and starts the next.
[[gnu::flatten]] void Words::split_characters(std::string_view text, bool lowercase, Lengths lengths) {
  bytes_.resize(3 * text.size() + 2);  // a malformed byte becomes three
  if (edges_.size() < text.size() + 3) edges_.resize(text.size() + 3);
  list.clear();
  char* const bytes = bytes_.data();
  std::uint32_t* const starts = edges_.data();  // of the current word's characters, from the space before it
  std::uint32_t size = 1;
  std::size_t count = 1;
  bytes[0] = ' ';
  starts[0] = 0;
  const auto end_word = [&] {
    if (count == 1) return;
    starts[count++] = size;
    bytes[size++] = ' ';
    starts[count] = size;
    // A word shorter than every length counts once, whole.
    const std::size_t least = std::min(lengths.least, count);
    const std::size_t most = std::min(lengths.most, count);
    const std::size_t known = list.size();
    list.resize(known + (most - least + 1) * (2 * count + 2 - least - most) / 2);
    Slice* run = list.data() + known;
    for (std::size_t length = least; length <= most; ++length) {
      for (std::size_t i = 0; i + length <= count; ++i) *run++ = {starts[i], starts[i + length] - starts[i]};
    }
    starts[0] = size - 1;
    count = 1;
  };
  while (!text.empty()) {
    const char32_t character = unicode::take(text);
    if (unicode::is_space(character)) {
      end_word();
      continue;
    }
    starts[count++] = size;
    size = static_cast<std::uint32_t>(unicode::put(bytes + size, lowercase ? unicode::to_lower(character) : character) -
                                      bytes);
  }
  end_word();
  bytes_.resize(size);
}

}  // namespace bayeskit
