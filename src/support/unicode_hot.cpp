#include "support/unicode.hpp"

#include <array>
#include <bit>
#include <clocale>
#include <cwchar>
#include <cwctype>

namespace bayeskit::unicode {
namespace {

// Emscripten's C library always classifies by Unicode. Native ones must be asked to.
void use_unicode_tables() {
#ifndef __EMSCRIPTEN__
  [[maybe_unused]] static const char* const locale = std::setlocale(LC_CTYPE, "C.UTF-8");
#endif
}

bool within(char32_t character, char32_t first, char32_t last) { return character >= first && character <= last; }
bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

char32_t take(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) {
    text.remove_prefix(1);
    return length == 0 ? lead : U'\uFFFD';
  }
  char32_t character = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) character = character << 6U | (static_cast<unsigned char>(text[i]) & 0x3FU);
  text.remove_prefix(length);
  return character;
}

char* put(char* to, char32_t character) {
  if (character < 0x80) {
    *to++ = static_cast<char>(character);
    return to;
  }
  unsigned rest = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  *to++ = static_cast<char>(0xFF80U >> rest | character >> (6 * rest));
  while (rest-- > 0) *to++ = static_cast<char>(0x80U | (character >> (6 * rest) & 0x3FU));
  return to;
}

void append(std::string& text, char32_t character) {
  std::array<char, longest_character> bytes{};
  text.append(bytes.data(), static_cast<std::size_t>(put(bytes.data(), character) - bytes.data()));
}

char32_t to_lower(char32_t character) {
  if (character < 0x80) return within(character, 'A', 'Z') ? character | 0x20U : character;
  if (within(character, 0x3000, 0x9FFF)) return character;
  if (character == U'ς') return U'σ';  // so that a word in capitals matches its lower-case spelling
  use_unicode_tables();
  return static_cast<char32_t>(std::towlower(static_cast<std::wint_t>(character)));
}

char32_t to_half_width(char32_t character) {
  if (within(character, 0xFF01, 0xFF5E)) return character - 0xFEE0;
  if (character == 0x3000) return ' ';
  return character == 0x2212 ? '-' : character;
}

bool is_space(char32_t character) {
  if (character < 0x80) return character == ' ' || within(character, '\t', '\r');
  return character == 0xA0 || within(character, 0x2000, 0x200B) || within(character, 0x2028, 0x2029) ||
         character == 0x202F || character == 0x3000 || character == 0xFEFF;
}

bool is_alphanumeric(char32_t character) {
  use_unicode_tables();
  return std::iswalnum(static_cast<std::wint_t>(character)) != 0;
}

bool is_combining(char32_t character) {
  use_unicode_tables();
  return character >= 0x300 && !is_space(character) && wcwidth(static_cast<wchar_t>(character)) == 0;
}

bool is_unspaced(char32_t character) {
  return within(character, 0x3400, 0x9FFF) || within(character, 0xF900, 0xFAFF) ||
         within(character, 0x20000, 0x3FFFF) || within(character, 0x3005, 0x3007) ||                         // Han
         (within(character, 0x3041, 0x30FF) && character != 0x30FB) || within(character, 0xFF66, 0xFF9F) ||  // kana
         within(character, 0x0E01, 0x0EFF) ||                                     // Thai, Lao
         within(character, 0x1000, 0x1049) || within(character, 0x1780, 0x17D3);  // Myanmar, Khmer
}

std::string_view trim(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && is_space(take(rest));) text = rest;
  while (!text.empty()) {
    std::size_t start = text.size() - 1;
    while (start > 0 && is_continuation(text[start])) --start;
    std::string_view last = text.substr(start);
    if (!is_space(take(last))) break;
    text = text.substr(0, start);
  }
  return text;
}

}  // namespace bayeskit::unicode
