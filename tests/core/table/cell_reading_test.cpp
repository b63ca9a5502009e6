#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "numeric/random.hpp"
#include "table/label_table.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {
namespace {

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

Numbers read_column(const Texts& cells, const Reading& reading = {}, const NumberStyle& fitted = {},
                    std::size_t block_rows = 100) {
  std::vector<std::vector<StoredCell>> rows;
  for (const std::string& cell : cells) rows.push_back({cell});
  LabelTable table({"x"}, rows);
  NumberReader reader{.table = &table, .name = "x", .reading = &reading, .notation = fitted};
  Numbers numbers(cells.size());
  const std::uint32_t column = 0;
  for (std::size_t row = 0; row < cells.size(); row += block_rows)
    reader.read(table.read(row, block_rows, {&column, 1}), 0, &numbers[row], 1);
  return numbers;
}

std::string refusal(const Texts& cells, const Reading& reading = {}, std::size_t block_rows = 100,
                    const NumberStyle& fitted = {}) {
  try {
    read_column(cells, reading, fitted, block_rows);
  } catch (const Error& error) {
    return error.note().code;
  }
  return "none";
}

}  // namespace

TEST_CASE("Numbers are read as people write them", "[cells]") {
  const std::pair<const char*, double> cases[] = {{"1,5", 1.5},
                                                  {"0,697", 0.697},
                                                  {"1,234.5", 1234.5},
                                                  {"1.234,5", 1234.5},
                                                  {"1 234,5", 1234.5},
                                                  {"1\u202F234", 1234},
                                                  {"1’234.5", 1234.5},
                                                  {"1,234,567", 1234567},
                                                  {"1.234.567", 1234567},
                                                  {"12,34,567", 1234567},
                                                  {"69.7%", 0.697},
                                                  {"69,7 %", 0.697},
                                                  {"－１．５", -1.5},
                                                  {"−1.5", -1.5},
                                                  {"1,5E-3", 0.0015},
                                                  {"1234,567", 1234.567},
                                                  {"+.5", 0.5},
                                                  {"(1.5)", -1.5},
                                                  {"1,5-", -1.5},
                                                  {"007", 7},
                                                  {"-1,234.5e1", -12345.0}};
  for (const auto& [text, number] : cases) {
    CAPTURE(text);
    CHECK(read_number(text, DecimalMark::unknown) == number);
  }
  for (const char* text : {"",       "-",          "%",          ",",     "e",         "1,2,3",  "1 2",  "12 34",
                           "1,,234", "31.01.2024", "2024-01-31", "1.2.3", "1,234 567", "1,23.4", "1.5,", "5 kg",
                           "inf",    "1e999",      "--1",        "(-1)",  "()",        "(1",     "0x10", "1,234,"}) {
    CAPTURE(text);
    CHECK_FALSE(read_number(text, DecimalMark::unknown));
  }
}

TEST_CASE("Grouping never changes a number", "[cells]") {
  Random random(5);
  for (int trial = 0; trial < 500; ++trial) {
    const std::size_t whole = random.below(10U << random.below(26));
    for (const std::string marks : {",.", ".,", " ,", " .", "'."}) {
      std::string text = std::to_string(whole);
      for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, marks[0]);
      CHECK(read_number(text + marks[1] + "25", DecimalMark::unknown) == static_cast<double>(whole) + 0.25);
    }
  }
}

TEST_CASE("Plain numbers of every length are read as the C library reads them", "[cells]") {
  Random random(6);
  for (const char mark : {'.', ','}) {
    const Reading reading{.decimal = mark == '.' ? DecimalMark::point : DecimalMark::comma};
    Texts cells(3000);
    Numbers expected;
    for (std::string& cell : cells) {
      for (std::size_t size = 1 + random.below(10); size > 0; --size) cell += "0123456789"[random.below(10)];
      if (random.below(3) > 0) cell.insert(random.below(cell.size() + 1), 1, '.');
      if (random.below(2) > 0) cell.insert(0, 1, '-');
      expected.push_back(std::strtod(cell.c_str(), nullptr));
      std::ranges::replace(cell, '.', mark);
    }
    CHECK(read_column(cells, reading, {}, 3) == expected);
  }
  for (const char* text : {"1.2.3", "1:2", "1/2", "-.", "--1", "1-2", "1\xC2\xB2", "a1"}) {
    CAPTURE(text);
    CHECK(refusal({"1", text}) == "not-a-number");
  }
}

TEST_CASE("A column's other cells settle its decimal mark", "[cells]") {
  CHECK(read_column({"1,234", "2,5"}) == Numbers{1.234, 2.5});
  CHECK(read_column({"1,234", "2.5"}) == Numbers{1234, 2.5});
  CHECK(read_column({"1.234", "2,5"}) == Numbers{1234, 2.5});
  CHECK(read_column({"1.234", "950"}) == Numbers{1.234, 950});
  CHECK(read_column({"1.5", " 2,5 "}) == Numbers{1.5, 2.5});
  CHECK(read_column({"1,234"}, {.decimal = DecimalMark::point}) == Numbers{1234});
  CHECK(read_column({"1.234"}, {}, {.mark = DecimalMark::comma}) == Numbers{1234});
  CHECK(read_column({"1.234", "0.5"}, {}, {.mark = DecimalMark::comma}) == Numbers{1.234, 0.5});
}

// Windows' calculator and right-to-left locales put these around a number.
TEST_CASE("Direction marks count for nothing", "[cells]") {
  const std::string mark = "\u200E";
  CHECK(read_column({mark + "-1.5", "2.5" + mark, mark + "1,234.5" + mark}) == Numbers{-1.5, 2.5, 1234.5});
  CHECK(read_column({mark + "1,200 " + mark + "₪", "950 ₪"}, {}, {.mark = DecimalMark::point, .unit = "₪"}) ==
        Numbers{1200, 950});
  CHECK(refusal({"90%" + mark, "95"}) == "mixed-percentages");
  CHECK(Reading().is_missing(mark + " " + mark));
  CHECK(Reading().is_missing(mark + "NA" + mark));
  CHECK_FALSE(Reading().is_missing(mark + "a"));
}

TEST_CASE("Percentages mix with shares, but not with numbers that may have lost their sign", "[cells]") {
  CHECK(read_column({"150%", "0", "0.5", "1"}) == Numbers{1.5, 0, 0.5, 1});
  CHECK(refusal({"90%", "95"}) == "mixed-percentages");
  CHECK(refusal({"95", "0.5", "９０％"}, {}, 1) == "mixed-percentages");
  CHECK(refusal({"90%", "0.5", "-95"}, {}, 1) == "mixed-percentages");
  CHECK(std::isnan(read_column({"90%", "-999"}, {.missing = {"-999"}})[1]));
}

TEST_CASE("What a column leaves open is refused", "[cells]") {
  CHECK(refusal({"1,234", "950"}) == "ambiguous-number");
  CHECK(refusal({"1.234", "1.5", "2,5"}) == "ambiguous-number");
  CHECK(refusal({"1.234", "2,5"}, {}, 1) == "ambiguous-number");
  CHECK(refusal({"2.5"}, {.decimal = DecimalMark::comma}) == "not-a-number");
  CHECK(refusal({"1", "2024-01-31"}) == "not-a-number");
}

TEST_CASE("A column is read in the unit and on the scale that it was fitted in", "[cells]") {
  CHECK(read_column({"$1,200.50", "950", "($5)"}, {}, {.unit = "$"}) == Numbers{1200.5, 950, -5});
  CHECK(read_column({"125K", "70k"}, {}, {.unit = "K"}) == Numbers{125, 70});
  CHECK(refusal({"$5", "€6"}, {}, 100, {.unit = "$"}) == "mixed-units");
  CHECK(refusal({"125K", "950"}, {}, 1, {.unit = "K"}) == "mixed-units");
  CHECK(refusal({"62"}, {}, 100, {.unit = "%"}) == "mixed-percentages");
  CHECK(refusal({"88%"}, {}, 100, {.is_plain = true}) == "mixed-percentages");
  CHECK(refusal({"1.525"}, {}, 100, {.mark = DecimalMark::comma, .groups_by_points = false}) == "ambiguous-number");
}

TEST_CASE("Among numbers, words for no number are missing and others are refused", "[cells]") {
  for (const char* text : {"-", "TBD", "NULL", "#DIV/0!", "未知", "NA", ""}) {
    CAPTURE(text);
    CHECK(std::isnan(read_column({"1.5", text})[1]));
  }
  CHECK(refusal({"1.5", "<0.5"}) == "not-a-number");
}

TEST_CASE("Missing cells have markers", "[cells]") {
  const Reading reading{.ignore_case = true};
  for (const char* text : {"", "?", "？", "NA", "n/a", "nan"}) CHECK(reading.is_missing(text));
  for (const char* text : {"None", "Na", "null", "-"}) CHECK_FALSE(reading.is_missing(text));
  CHECK_FALSE(Reading{}.is_missing("nan"));
  CHECK(std::isnan(read_column({"-999.0"}, {.missing = {"-999"}})[0]));
}

TEST_CASE("Spellings of one category share a key", "[cells]") {
  const Reading reading{.ignore_case = true};
  const std::pair<const char*, const char*> same[] = {
      {"YES", "ｙｅｓ"}, {"Yes.", "yes"}, {"1", "1.0"}, {"1,5", "１.50"}, {"New  York", "new\u00A0york"},
      {"Mat'l", "mat’l"}};
  for (const auto& [one, other] : same) CHECK(reading.key(one) == reading.key(other));
  const std::pair<const char*, const char*> apart[] = {
      {"007", "7"}, {"1e3", "1000"}, {"1,000", "1"}, {"12345678901234567890", "12345678901234567891"}};
  for (const auto& [one, other] : apart) CHECK(reading.key(one) != reading.key(other));
  CHECK(Reading{}.key("Yes") != Reading{}.key("yes"));
}

TEST_CASE("Dates and times are recognised", "[cells]") {
  for (const char* text : {"2024-01-31", "2024/1/31", "31.01.2024", "1/31/24", "2024年1月31日", "20240131", "12:30",
                           "31-Jan-2024", "January 31, 2024", "2024-01-31T10:00:00.000Z", "1/31/2024 9:05 PM"}) {
    CAPTURE(text);
    CHECK(looks_like_date(text));
  }
  for (const char* text : {"2024", "1.5", "20241331", "10-19", "1/2", "1.234.567", "May", "12:30 see you there"}) {
    CAPTURE(text);
    CHECK_FALSE(looks_like_date(text));
  }
}

}  // namespace bayeskit
