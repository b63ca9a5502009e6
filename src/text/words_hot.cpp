#include "text/words.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "support/normalise.hpp"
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

bool is_ascii_sign(char byte) { return byte == '$' || byte == '%'; }

// Of a currency, per cent or per mille.
bool is_sign(char32_t character) {
  return character == '$' || character == '%' || character - U'¢' < 4 || character - 0x20A0 < 0x30 ||
         character == U'‰' || character == U'฿' || character == U'৳' || character == U'៛' || character == U'֏';
}

bool is_ascii_word(char32_t character) {
  return (character | 0x20U) - 'a' < 26 || character - '0' < 10 || character == '_';
}

}  // namespace

// Marks the letters of 64 bytes at a time, and reads the words off the bits where the marks change.
bool Words::split_ascii(std::string_view text, bool lowercase, bool signs) {
  constexpr std::size_t stretch = 64;
  if (unicode::starts_with_han(text)) return false;
  has_unspaced = false;
  bytes_.assign(text);
  bytes_.append(stretch - text.size() % stretch, ' ');
  if (edges_.size() < bytes_.size()) edges_.resize(2 * bytes_.size());
  std::uint32_t* edge = edges_.data();
  char* const bytes = bytes_.data();
  const auto size = static_cast<std::uint32_t>(bytes_.size());
  const auto case_bit = static_cast<signed char>(lowercase ? 0x20 : 0);
  std::uint64_t inside = 0;
  Bytes signs_seen{};
  for (std::uint32_t at = 0; at < size; at += stretch) {
    std::uint64_t letters = 0;
    Bytes all{};
    for (std::size_t part = 0; part < stretch; part += sizeof(Bytes)) {
      Bytes chunk;
      std::memcpy(&chunk, bytes + at + part, sizeof chunk);
      all |= chunk;
      signs_seen |= (chunk | 1) == '%';  // or '$'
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
  if (signs && top_bits(signs_seen) != 0) insert_ascii_signs(text);
  return true;
}

// Signs view a copy after the text, so that none touches its neighbour: "$5" gives the n-grams of "$ 5".
void Words::insert_ascii_signs(std::string_view text) {
  const auto dollar = static_cast<std::uint32_t>(bytes_.size());
  bytes_ += "$ %";
  std::size_t words = list.size();
  std::size_t free = words + static_cast<std::size_t>(std::ranges::count_if(text, is_ascii_sign));
  list.resize(free);
  for (std::size_t at = text.size(); free > words;) {
    if (!is_ascii_sign(text[--at])) continue;
    while (words > 0 && list[words - 1].start > at) list[--free] = list[--words];
    list[--free] = {text[at] == '$' ? dollar : dollar + 2, 1};
  }
}

[[gnu::flatten]] void Words::split(std::string_view text, bool lowercase, bool signs) {
  enum class Last : std::uint8_t { gap, letter, unspaced, symbol } last = Last::gap;
  // A character takes at most twice its bytes, with the space before it and in either case.
  bytes_.resize(2 * text.size() + unicode::longest_character);
  char* const bytes = bytes_.data();
  std::uint32_t size = 0;
  list.clear();
  has_unspaced = false;
  while (!text.empty()) {
    if (unicode::starts_with_han(text)) {
      if (last != Last::unspaced) bytes[size++] = ' ';
      std::memcpy(bytes + size, text.data(), unicode::han_size);
      list.push_back({size, unicode::han_size});
      size += unicode::han_size;
      text.remove_prefix(unicode::han_size);
      last = Last::unspaced;
      has_unspaced = true;
      continue;
    }
    const char32_t character = unicode::to_half_width(unicode::take(text));
    Last kind = Last::gap;
    bool continues = false;
    const bool is_kept_sign = signs && is_sign(character);
    if (character < 0x80 || is_kept_sign) {
      kind = is_kept_sign ? Last::symbol : is_ascii_word(character) ? Last::letter : Last::gap;
    } else if (unicode::is_combining(character)) {
      // An accent or a vowel sign belongs to the character before it. An emoji's variation selector adds nothing.
      if (last == Last::gap || last == Last::symbol) continue;
      kind = last;
      continues = true;
    } else if (unicode::is_unspaced(character)) {
      kind = Last::unspaced;
      has_unspaced = true;
    } else if (is_emoji(character)) {
      kind = Last::symbol;
    } else if (unicode::is_alphanumeric(character)) {
      kind = Last::letter;
    }
    if (kind != Last::gap) {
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

void Words::split_at(std::string_view text, char end) {
  bytes_.assign(text);
  if (edges_.size() < text.size() + 2) edges_.resize(2 * text.size() + 2);
  // Storing every place and moving on only at an end spares a branch that no processor could predict.
  std::uint32_t* const ends = edges_.data();
  std::size_t count = 0;
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    ends[count] = at;
    count += text[at] == end ? 1 : 0;
  }
  list.resize(count);
  for (std::uint32_t i = 0, start = 0; i < count; start = ends[i++] + 1) list[i] = {start, ends[i] - start};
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
