#include "table/splitter.hpp"

#include <bit>
#include <cstring>

namespace bayeskit {
namespace {

using Bytes = signed char __attribute__((vector_size(16)));

// One bit for each lane of a comparison.
std::uint64_t bits_of(Bytes matches) {
#ifdef __wasm_simd128__
  return __builtin_wasm_bitmask_i8x16(matches);
#else
  std::uint64_t bits = 0;
  for (unsigned lane = 0; lane < sizeof matches; ++lane) bits |= std::uint64_t{matches[lane] != 0} << lane;
  return bits;
#endif
}

// The positions of the text's delimiters, quotes and line breaks, in order. They are found 64 bytes at a time, so the
// bytes between them cost no branch.
class Marks {
 public:
  Marks(std::string_view text, const Dialect& dialect)
      : text_(text.data()),
        delimiter_(static_cast<signed char>(dialect.delimiter)),
        quote_(static_cast<signed char>(dialect.has_quotes ? '"' : '\n')),
        ahead_(in_window()) {}

  // There must be one.
  std::uint32_t next() {
    while (ahead_ == 0) {
      window_ += splitter_padding;
      ahead_ = in_window();
    }
    const auto offset = static_cast<std::uint32_t>(std::countr_zero(ahead_));
    ahead_ &= ahead_ - 1;
    return window_ + offset;
  }

 private:
  [[nodiscard]] std::uint64_t in_window() const {
    std::uint64_t found = 0;
    for (std::size_t at = 0; at < splitter_padding; at += sizeof(Bytes)) {
      Bytes bytes;
      std::memcpy(&bytes, text_ + window_ + at, sizeof bytes);
      found |= bits_of((bytes == delimiter_) | (bytes == quote_) | (bytes == '\n') | (bytes == '\r')) << at;
    }
    return found;
  }

  const char* text_;
  signed char delimiter_;
  signed char quote_;
  std::uint32_t window_ = 0;
  std::uint64_t ahead_;
};

// A copy of the text that lacks some of its bytes.
class Copy {
 public:
  Copy(std::string_view text, char* cells) : text_(text.data()), cells_(cells) {}

  // Where a byte after the last dropped one lands.
  [[nodiscard]] std::uint32_t place(std::uint32_t at) const { return at - dropped_; }

  void drop(std::uint32_t at) {
    extend_to(at);
    copied_ = at + 1;
    ++dropped_;
  }

  // Whole vectors overshoot the end, which is quicker than a call to copy a few bytes exactly.
  void extend_to(std::uint32_t end) {
    for (; copied_ < end; copied_ += sizeof(Bytes))
      std::memcpy(cells_ + place(copied_), text_ + copied_, sizeof(Bytes));
  }

 private:
  const char* text_;
  char* cells_;
  std::uint32_t copied_ = 0;
  std::uint32_t dropped_ = 0;
};

class Splitter {
 public:
  Splitter(std::string_view text, std::uint32_t first_line, const Dialect& dialect, char* cells)
      : text_(text), dialect_(dialect), marks_(text, dialect), copy_(text, cells), line_(first_line) {}

  std::optional<Split> read(std::uint32_t* starts, std::uint32_t* lines) {
    Split split{.next_line = line_};
    while (cell_ < text_.size()) {
      if (text_[cell_] == '\n' || text_[cell_] == '\r') {
        if (!end_line(marks_.next())) return std::nullopt;
      } else {
        const Outcome outcome = read_row(starts);
        if (outcome == Outcome::irregular) return std::nullopt;
        if (outcome == Outcome::open) break;
        starts += dialect_.width + 1;
        split.size = starts[-1];
        lines[split.rows++] = split.next_line;
      }
      split.next_line = line_;
    }
    copy_.extend_to(cell_);
    split.spans_lines = spans_lines_;
    return split;
  }

 private:
  enum class Outcome : std::uint8_t { read, open, irregular };

  // Inlined, so that the splitter's state stays in registers.
  [[gnu::always_inline]] Outcome read_row(std::uint32_t* starts) {
    const std::uint32_t* const last = starts + dialect_.width;
    *starts = copy_.place(cell_);
    while (true) {
      std::uint32_t at = marks_.next();
      if (text_[at] == '"' && at == cell_) {
        if (const Outcome outcome = read_quoted(at); outcome != Outcome::read) return outcome;
      } else if (text_[at] == '"') {
        // After spaces it may be meant to open the cell. After anything else it is a character, as in 5" nails.
        if (text_[cell_] == ' ') return Outcome::irregular;
        continue;
      }
      *++starts = copy_.place(at + 1);
      if (text_[at] != dialect_.delimiter) return starts == last && end_line(at) ? Outcome::read : Outcome::irregular;
      if (starts == last) return Outcome::irregular;
      cell_ = at + 1;
    }
  }

  // Moves `at` from the quote that opens a cell to the mark that ends it.
  [[gnu::always_inline]] Outcome read_quoted(std::uint32_t& at) {
    copy_.drop(at);
    while (true) {
      at = marks_.next();
      if (text_[at] == '"') {
        copy_.drop(at);
        if (marks_.next() != ++at) return Outcome::irregular;
        if (text_[at] != '"') return Outcome::read;
      } else if (text_[at] == '\r') {
        if (text_[at + 1] != '\n') return Outcome::irregular;
        copy_.drop(at);
      } else if (text_[at] == '\n') {
        spans_lines_ = true;
        ++line_;
        if (at + 1 == text_.size()) return Outcome::open;
      }
    }
  }

  // Goes past the line break that starts at a mark, unless that is a lone CR.
  bool end_line(std::uint32_t at) {
    if (text_[at] == '\r') {
      if (text_[at + 1] != '\n') return false;
      at = marks_.next();
    }
    cell_ = at + 1;
    ++line_;
    return true;
  }

  std::string_view text_;
  Dialect dialect_;
  Marks marks_;
  Copy copy_;
  std::uint32_t cell_ = 0;  // where the current one starts in the text
  std::uint32_t line_;
  bool spans_lines_ = false;
};

}  // namespace

std::optional<Split> split_rows(std::string_view text, std::uint32_t first_line, const Dialect& dialect,
                                const SplitRows& into) {
  // The last line break is what stops every search for a mark.
  if (!text.empty() && text.back() != '\n') return std::nullopt;
  return Splitter(text, first_line, dialect, into.cells).read(into.starts, into.lines);
}

// Without an early exit, so that it is vectorised.
bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

}  // namespace bayeskit
