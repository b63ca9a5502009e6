#include "support/normalise.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

#include "support/unicode.hpp"

namespace bayeskit::unicode {
namespace {

Nfkc host_nfkc = nullptr;

constexpr char divider = '\xFF';  // no part of UTF-8, so it can separate tokens

// Each list of ranges is in rising order.
struct Range {
  char32_t first;
  char32_t last;
};

// Common characters that NFKC neither changes nor joins to the one before. Text made of these never reaches the host.
constexpr Range settled[] = {{0xA1, 0xA7},      {0xAB, 0xAC},     {0xB6, 0xB7},     {0xBB, 0xBB},     {0xBF, 0x131},
                             {0x141, 0x148},    {0x14A, 0x17E},   {0x386, 0x386},   {0x388, 0x3CE},   {0x400, 0x482},
                             {0x621, 0x64A},    {0x2012, 0x2016}, {0x2018, 0x2023}, {0x20AC, 0x20AC}, {0x2500, 0x27BF},
                             {0x3001, 0x3029},  {0x3041, 0x3096}, {0x30A1, 0x30FE}, {0x3400, 0x9FFF}, {0xAC00, 0xD7A3},
                             {0x1F300, 0x1FAFF}};

// Raised and lowered digits, fractions, the ellipsis, ℠ and ™, and U+FFFD, which stands for a byte that is not UTF-8.
constexpr Range kept[] = {{0xB2, 0xB3},     {0xB9, 0xB9},     {0xBC, 0xBE},     {0x2026, 0x2026},
                          {0x2070, 0x2070}, {0x2074, 0x207E}, {0x2080, 0x208E}, {0x2120, 0x2120},
                          {0x2122, 0x2122}, {0x2150, 0x215F}, {0xFFFD, 0xFFFD}};

// Unicode's default ignorable code points, and the marks U+0332 to U+0337, which underline or strike out a letter.
constexpr Range invisible[] = {
    {0xAD, 0xAD},     {0x332, 0x337},   {0x34F, 0x34F},   {0x61C, 0x61C},     {0x115F, 0x1160},   {0x17B4, 0x17B5},
    {0x180B, 0x180F}, {0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x206F},   {0x3164, 0x3164},   {0xFE00, 0xFE0F},
    {0xFEFF, 0xFEFF}, {0xFFA0, 0xFFA0}, {0xFFF0, 0xFFF8}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF}};

bool is_in(std::span<const Range> ranges, char32_t character) {
  const auto range = std::ranges::find_if(ranges, [&](Range each) { return character <= each.last; });
  return range != ranges.end() && character >= range->first;
}

// How many bytes at the start of `text` are settled characters.
std::size_t settled_size(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size()) {
    const auto lead = static_cast<unsigned char>(text[at]);
    if (starts_with_han({text.data() + at, text.size() - at})) {
      at += han_size;
    } else if (text[at] == divider) {
      ++at;
    } else if (lead < 0x80) {
      std::uint64_t eight = UINT64_MAX;
      if (at + sizeof eight <= text.size()) std::memcpy(&eight, text.data() + at, sizeof eight);
      at += (eight & 0x8080808080808080U) == 0 ? sizeof eight : 1;
    } else {
      std::string_view rest = text.substr(at);
      if (lead == 0xEF || !is_in(settled, take(rest))) break;  // no full-width form is settled
      at = text.size() - rest.size();
    }
  }
  return at;
}

// The host takes only UTF-8, so it gets the pieces between dividers.
[[gnu::noinline]] std::string composed(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string piece(text.substr(0, text.find(divider)));
    result += settled_size(piece) == piece.size() ? piece : host_nfkc(piece);
    result += text.substr(piece.size(), 1);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return result;
}

// The ASCII character that this one stands for, where arithmetic gives it, and otherwise the character itself.
char32_t plain_form(char32_t character) {
  // Letters in filled circles and squares, which NFKC leaves alone.
  for (const char32_t a : {U'\U0001F150', U'\U0001F170'}) {
    if (character - a < 26) return 'A' + (character - a);
  }
  return is_space(character) && !is_in(invisible, character) ? ' ' : to_half_width(character);
}

// These spell the country of a flag such as Scotland's, and are invisible anywhere else.
bool is_flag_tag(char32_t character, std::string_view before) {
  if (character < 0xE0020 || character > 0xE007F || before.size() < longest_character) return false;
  std::string_view last = before.substr(before.size() - longest_character);
  const char32_t previous = take(last);
  return previous == U'🏴' || (previous >= 0xE0020 && previous < 0xE007F);
}

}  // namespace

void use_nfkc(Nfkc nfkc) { host_nfkc = nfkc; }

bool is_invisible(char32_t character) { return is_in(invisible, character) && !is_space(character); }

std::string without_invisibles(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view rest = text;
    if (!is_invisible(take(text))) shown += rest.substr(0, rest.size() - text.size());
  }
  return shown;
}

[[gnu::flatten]] std::string_view normalised(std::string_view text, std::string& buffer) {
  // Hosts sort a run of accents in quadratic time, so an unnaturally long one goes to them in pieces.
  constexpr std::size_t longest_run = 1000;
  std::size_t size = settled_size(text);
  if (size == text.size()) return text;
  buffer.clear();
  std::size_t finished = 0;  // bytes of `buffer`
  std::size_t run = 0;
  bool needs_host = false;
  const auto finish = [&] [[gnu::noinline]] () {
    if (needs_host && host_nfkc != nullptr) {
      const std::string rest = composed(std::string_view(buffer).substr(finished));
      buffer.resize(finished);
      buffer += rest;
    }
    finished = buffer.size();
    needs_host = false;
  };
  for (; size < text.size(); size = settled_size(text)) {
    buffer += text.substr(0, size);
    text.remove_prefix(size);
    run = size > 0 ? 1 : run + 1;
    const char* const start = text.data();
    const char32_t character = take(text);
    if (const char32_t plain = plain_form(character); plain < 0x80) {
      buffer += static_cast<char>(plain);
      continue;
    }
    if (is_in(invisible, character) && !is_flag_tag(character, buffer)) continue;
    const bool is_kept = is_in(kept, character);
    if (is_kept || run % longest_run == 0) finish();
    buffer.append(start, static_cast<std::size_t>(text.data() - start));
    needs_host = !is_kept;
    if (is_kept) finished = buffer.size();
  }
  buffer += text;
  if (needs_host) finish();
  return buffer;
}

std::string normalised(std::string_view text) {
  std::string buffer;
  return std::string(normalised(text, buffer));
}

}  // namespace bayeskit::unicode
