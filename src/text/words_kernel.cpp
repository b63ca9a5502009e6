#include "text/words.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "support/unicode.hpp"

namespace bayeskit {
namespace {

using Bytes = signed char __attribute__((vector_size(16)));

// One bit for each byte whose top bit is set.
std::uint64_t top_bits(Bytes bytes) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(bytes);
  const auto gather = [](std::uint64_t half) { return (half & 0x8080808080808080U) * 0x0002040810204081U >> 56U; };
  return gather(halves[0]) | gather(halves[1]) << 8U;
}

bool is_emoji(char32_t character) {
  return (character >= 0x1F300 && character <= 0x1FAFF) || (character >= 0x2600 && character <= 0x27BF);
}

bool is_ascii_word(char32_t character) {
  return (character | 0x20U) - 'a' < 26 || character - '0' < 10 || character == '_';
}

}  // namespace

// Marks the letters of 64 bytes at a time, and reads the words off the bits where the marks change.
bool Words::split_ascii(std::string_view text, bool lowercase) {
  constexpr std::size_t stretch = 64;
  bytes_.assign(text);
  bytes_.append(stretch - text.size() % stretch, ' ');
  if (edges_.size() < bytes_.size()) edges_.resize(2 * bytes_.size());
  std::uint32_t* edge = edges_.data();
  char* const bytes = bytes_.data();
  const auto size = static_cast<std::uint32_t>(bytes_.size());
  const auto case_bit = static_cast<signed char>(lowercase ? 0x20 : 0);
  std::uint64_t inside = 0;
  for (std::uint32_t at = 0; at < size; at += stretch) {
    std::uint64_t letters = 0;
    Bytes all{};
    for (std::size_t part = 0; part < stretch; part += sizeof(Bytes)) {
      Bytes chunk;
      std::memcpy(&chunk, bytes + at + part, sizeof chunk);
      all |= chunk;
      const Bytes lower = chunk | 0x20;
      const Bytes alphabetic = (lower >= 'a') & (lower <= 'z');
      letters |= top_bits(alphabetic | ((chunk >= '0') & (chunk <= '9')) | (chunk == '_')) << part;
      chunk |= alphabetic & case_bit;
      std::memcpy(bytes + at + part, &chunk, sizeof chunk);
    }
    if (top_bits(all) != 0) return false;
    for (std::uint64_t changes = letters ^ (letters << 1U | inside); changes != 0; changes &= changes - 1) {
      *edge++ = at + static_cast<std::uint32_t>(std::countr_zero(changes));
    }
    inside = letters >> 63U;
  }
  list.resize(static_cast<std::size_t>(edge - edges_.data()) / 2);
  edge = edges_.data();
  for (Slice& word : list) {
    word = {edge[0], edge[1] - edge[0]};
    edge += 2;
  }
  return true;
}

[[gnu::flatten]] void Words::split_unicode(std::string_view text, bool lowercase) {
  enum class Last : std::uint8_t { gap, letter, unspaced, emoji } last = Last::gap;
  std::uint32_t size = 0;
  list.clear();
  while (!text.empty()) {
    const char32_t character = unicode::to_half_width(unicode::take(text));
    Last kind = Last::gap;
    bool continues = false;
    if (character < 0x80) {
      if (is_ascii_word(character)) kind = Last::letter;
    } else if ((character < 0x3400 || character > 0x9FFF) && unicode::is_combining(character)) {
      // An accent or a vowel sign belongs to the character before it. An emoji's variation selector adds nothing.
      if (last == Last::gap || last == Last::emoji) continue;
      kind = last;
      continues = true;
    } else if (unicode::is_unspaced(character)) {
      kind = Last::unspaced;
      has_unspaced = true;
    } else if (is_emoji(character)) {
      kind = Last::emoji;
    } else if (unicode::is_alphanumeric(character)) {
      kind = Last::letter;
    }
    if (kind != Last::gap) {
      if (size + 1 + unicode::longest_character > bytes_.size()) bytes_.resize(2 * size + 16);
      char* const bytes = bytes_.data();
      if (!continues && (kind != Last::letter || last != Last::letter)) {
        if (kind != Last::unspaced || last != Last::unspaced) bytes[size++] = ' ';
        list.push_back({size, 0});
      }
      size = static_cast<std::uint32_t>(
          unicode::put(bytes + size, lowercase ? unicode::to_lower(character) : character) - bytes);
      list.back().size = size - list.back().start;
    }
    last = kind;
  }
  bytes_.resize(size);
}

void Words::split(std::string_view text, bool lowercase) {
  has_unspaced = false;
  if (!split_ascii(text, lowercase)) split_unicode(text, lowercase);
}

const char* Words::padded_text() { return bytes_.append(text_padding, ' ').data(); }

void Words::join(std::size_t first, std::size_t count) {
  if (count == 2 && touches_next(first))
    return list.push_back({list[first].start, list[first].size + list[first + 1].size});
  bytes_ += ' ';
  const auto start = static_cast<std::uint32_t>(bytes_.size());
  for (std::size_t i = first; i < first + count; ++i) {
    if (i > first && !touches_next(i - 1)) bytes_ += ' ';
    bytes_.append(bytes_, list[i].start, list[i].size);
  }
  list.push_back({start, static_cast<std::uint32_t>(bytes_.size()) - start});
}

}  // namespace bayeskit
