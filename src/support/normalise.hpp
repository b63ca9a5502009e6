#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bayeskit::unicode {

// Gives Unicode's form NFKC of UTF-8 text. Its tables are large, so the host lends its own. Until it has, `normalised`
// does all but compose accents and unstyle letters.
using Nfkc = std::string (*)(const std::string& text);
void use_nfkc(Nfkc nfkc);

// The one spelling of text that reads the same: form NFKC, without invisible characters. Case is kept, and so are
// raised digits, fractions and ™, which NFKC would run into their neighbours: 10² is not 102.
// The result views `text` if that needs no change, and otherwise `buffer`.
std::string_view normalised(std::string_view text, std::string& buffer);
std::string normalised(std::string_view text);

// Whether it takes up no room and parts nothing, as do the direction marks that copying leaves around a number.
bool is_invisible(char32_t character);
std::string without_invisibles(std::string_view text);

// Nearly all Chinese is U+4000 to U+9FFF, which its first byte tells, and which needs neither normalising nor lowering.
constexpr std::size_t han_size = 3;  // in bytes
constexpr bool starts_with_han(std::string_view text) {
  return text.size() >= han_size && static_cast<unsigned char>(text[0]) - 0xE4U < 6;
}

}  // namespace bayeskit::unicode
