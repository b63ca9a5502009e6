#pragma once

#include <string>
#include <string_view>

// Characters of UTF-8 text. The tables are the C library's, compiled into the module, so every browser agrees.
namespace bayeskit::unicode {

// Removes and returns the first character of a non-empty `text`. A malformed byte gives U+FFFD.
char32_t take(std::string_view& text);
constexpr std::size_t longest_character = 4;  // in bytes
// Gives the place after it.
char* put(char* to, char32_t character);
void append(std::string& text, char32_t character);

char32_t to_lower(char32_t character);
// Full-width ASCII forms, the ideographic space and the minus sign U+2212 as plain ASCII.
char32_t to_half_width(char32_t character);

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }  // ASCII only
bool is_space(char32_t character);  // invisible characters such as the BOM included
bool is_alphanumeric(char32_t character);
bool is_combining(char32_t character);
// Of a script that is written without spaces between words, such as Chinese, Japanese or Thai.
bool is_unspaced(char32_t character);

std::string_view trim(std::string_view text);

}  // namespace bayeskit::unicode
