#include "table/splitter.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "numeric/random.hpp"

namespace bayeskit {
namespace {

using Cells = std::vector<std::string>;
using Lines = std::vector<std::uint32_t>;

struct SplitText {
  Cells cells;
  Lines lines;
  Split split;
};

// The buffers are no larger than the header allows, so AddressSanitizer sees any overrun. The padding is made of marks.
std::optional<SplitText> split(const std::string& text, const Dialect& dialect) {
  std::vector<char> padded(text.begin(), text.end());
  for (std::size_t i = 0; i < splitter_padding; ++i) padded.push_back("\",\n\r"[i % 4]);
  const std::size_t most_rows = text.size() / dialect.width + 1;
  std::vector<char> bytes(text.size() + splitter_padding);
  std::vector<std::uint32_t> starts(most_rows * (dialect.width + 1));
  Lines lines(most_rows);
  const auto found = split_rows({padded.data(), text.size()}, 1, dialect, {bytes.data(), starts.data(), lines.data()});
  if (!found) return std::nullopt;
  Cells cells;
  for (std::size_t row = 0; row < found->rows; ++row) {
    const std::uint32_t* start = &starts[row * (dialect.width + 1)];
    for (std::size_t j = 0; j < dialect.width; ++j) cells.emplace_back(&bytes[start[j]], start[j + 1] - start[j] - 1);
    REQUIRE(start[dialect.width] <= found->size);
  }
  lines.resize(found->rows);
  return SplitText{cells, lines, *found};
}

std::string as_written(const std::string& cell, bool in_quotes, const std::string& line_end) {
  if (!in_quotes) return cell;
  std::string text = "\"";
  for (const char letter : cell) text += letter == '"' ? "\"\"" : letter == '\n' ? line_end : std::string(1, letter);
  return text + '"';
}

}  // namespace

TEST_CASE("Regular text is split into its cells", "[table]") {
  const auto found = split("a,\"b,\"\"c\"\"\"\r\n\n,5\" nail\n\"x\r\ny\",\"\"\n", {.width = 2});
  REQUIRE(found);
  CHECK(found->cells == Cells{"a", "b,\"c\"", "", "5\" nail", "x\ny", ""});
  CHECK(found->lines == Lines{1, 3, 4});
  CHECK(found->split.next_line == 6);
  CHECK(found->split.spans_lines);
  CHECK(split("\"a\tb\"\n", {.delimiter = '\t', .has_quotes = false, .width = 2})->cells == Cells{"\"a", "b\""});
  CHECK(split("", {})->cells.empty());
}

TEST_CASE("A last row whose quote is open is left unread", "[table]") {
  const auto found = split("a,b\n\nc,\"d\ne\n", {.width = 2});
  REQUIRE(found);
  CHECK(found->cells == Cells{"a", "b"});
  CHECK(found->split.next_line == 3);
  CHECK(found->split.spans_lines);
}

TEST_CASE("Irregular text is not split", "[table]") {
  for (const char* text :
       {"a\n", "a,b,c\n", "a,b", "a, \"b\"\n", "\"a\"x,b\n", "\"a\" ,b\n", "a,b\rc,d\n", "\ra,b\n", "a,\"b\rc\"\n"}) {
    CAPTURE(text);
    CHECK_FALSE(split(text, {.width = 2}));
  }
}

TEST_CASE("Any cells survive being written and split", "[table]") {
  Random random(21);
  for (int trial = 0; trial < 400; ++trial) {
    const auto width = static_cast<std::uint32_t>(1 + random.below(5));
    const std::string line_end = trial % 2 == 0 ? "\n" : "\r\n";
    Cells cells(std::size_t{width} * random.below(12));
    std::string text;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (std::size_t size = random.below(i % 7 == 0 ? 150 : 5); size > 0; --size)
        cells[i] += "abc \xE7;\"\n"[random.below(trial % 3 == 0 ? 8 : 5)];
      const bool needs_quotes =
          cells[i].find_first_of(";\"\n") != std::string::npos || (width == 1 && cells[i].empty());
      text += as_written(cells[i], needs_quotes || random.below(4) == 0, line_end);
      text += (i + 1) % width == 0 ? line_end : ";";
    }
    CAPTURE(text);
    const auto found = split(text, {.delimiter = ';', .width = width});
    REQUIRE(found);
    REQUIRE(found->cells == cells);
    CHECK(is_ascii(text) == !text.contains('\xE7'));
  }
}

TEST_CASE("No text makes the splitter leave its buffers", "[table]") {
  Random random(22);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text;
    for (std::size_t size = random.below(14); size > 0; --size) text += "a,\"\"\n\r "[random.below(7)];
    const auto found = split(text + '\n', {.width = static_cast<std::uint32_t>(1 + random.below(3))});
    if (found) REQUIRE(found->split.size <= text.size() + 1);
  }
}

}  // namespace bayeskit
