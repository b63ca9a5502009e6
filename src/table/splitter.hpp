#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Finds the cells of regular delimited text: every row has the same number, quoted just as RFC 4180 says.
namespace bayeskit {

// The splitter reads this far past the text, and writes this far past the cells.
constexpr std::size_t splitter_padding = 64;

struct Dialect {
  char delimiter = ',';
  bool has_quotes = true;
  std::uint32_t width = 1;  // cells in a row
};

// Where the rows go. A row takes at least `width` bytes of the text, which bounds how many there are.
struct SplitRows {
  char* cells;            // the text without the quotes around and within its cells. One byte ends each cell.
  std::uint32_t* starts;  // `width` + 1 offsets a row: where each cell starts, then one past the last one's end
  std::uint32_t* lines;   // the line on which each row starts
};

struct Split {
  std::uint32_t rows = 0;
  std::uint32_t size = 0;       // of `cells`
  std::uint32_t next_line = 0;  // the first that was not read
  bool spans_lines = false;     // whether a line ends inside quotes
};

// Takes whole lines, each ended by LF or CRLF. Empty lines are skipped, and a last row whose quote is still open is
// left unread. Gives nothing for text that is not regular, which needs a parser that can say what is wrong with it.
std::optional<Split> split_rows(std::string_view text, std::uint32_t first_line, const Dialect& dialect,
                                const SplitRows& into);

bool is_ascii(std::string_view text);

}  // namespace bayeskit
