#include "table/levels.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <vector>

#include "table/label_table.hpp"

namespace bayeskit {
namespace {

using Codes = std::vector<std::uint32_t>;
constexpr std::uint32_t a = Levels::first;
constexpr std::uint32_t b = a + 1;
constexpr std::uint32_t c = a + 2;

// The codes of the cells, up to the first that is no category.
Codes encode(Levels& levels, const std::vector<Label>& cells, bool learn = true, const Reading& reading = {}) {
  std::vector<std::vector<StoredCell>> rows;
  rows.reserve(cells.size());
  for (const Label& cell : cells) rows.push_back({cell});
  LabelTable table({"x"}, rows);
  Codes codes(cells.size());
  codes.resize(levels.encode(table.read(0, cells.size(), std::array{0U}), 0, reading, learn, codes.data(), 1));
  return codes;
}

}  // namespace

TEST_CASE("Values get codes in the order that they come", "[levels]") {
  Levels levels;
  CHECK(encode(levels, {"red", 1, " red ", "1", true, {}, "NA"}) ==
        Codes{a, b, a, b, c, Levels::missing, Levels::missing});
  CHECK(encode(levels, {"TRUE", 1, true, "red", "Red", 2}, false) ==
        Codes{c, b, c, a, Levels::unknown, Levels::unknown});
  CHECK(levels.value(b) == Label(1));
  CHECK(levels.misses() == 2);
  CHECK(levels.missing_spellings() == Levels::Spellings{"NA"});
  CHECK(encode(levels, {"red", HUGE_VAL, "red"}) == Codes{a});
  CHECK(has_unknown(Codes{a, Levels::unknown}));
  CHECK_FALSE(has_unknown(Codes{a, Levels::missing}));
}

TEST_CASE("Spellings of one value go under the commonest, in any order of rows", "[levels]") {
  std::vector<Label> cells{"YES", "Yes", "Yes", "yes"};
  do {
    Levels levels;
    CHECK(encode(levels, cells, true, {.ignore_case = true}) == Codes(4, a));
    levels.commit();
    CHECK(levels.value(a) == Label("Yes"));
    CHECK(std::ranges::is_permutation(levels.merged_spellings().at(0), Levels::Spellings{"Yes", "YES", "yes"}));
  } while (std::ranges::next_permutation(cells, label_precedes).found);

  Levels genotypes;
  genotypes.keeps_case = true;
  CHECK(encode(genotypes, {"AA", "Aa", "aa"}, true, {.ignore_case = true}) == Codes{a, b, c});
}

TEST_CASE("A declared marker is a value", "[levels]") {
  Levels levels;
  CHECK(levels.declare("NA", {}) == a);
  CHECK(encode(levels, {"NA", "?"}) == Codes{a, Levels::missing});
}

TEST_CASE("Rolling back forgets what came since the last commit", "[levels]") {
  Levels levels;
  encode(levels, {0});
  levels.commit();
  encode(levels, {1, "x", false});
  levels.roll_back();
  CHECK(levels.counting() == 1);
  CHECK(encode(levels, {0, 1, "x", false}, false) == Codes{a, Levels::unknown, Levels::unknown, Levels::unknown});
}

TEST_CASE("Whole numbers keep their codes in a block of numbers", "[levels]") {
  Levels levels;
  levels.count_up_to(2);
  CHECK(levels.counting() == 3);
  const std::array numbers{2.0, 0.0, 1.0};
  for (int pass = 0; pass < 2; ++pass) {
    Codes codes(3);
    CHECK(levels.encode({.rows = 3, .width = 1, .slots = numbers.data()}, 0, {}, false, codes.data(), 1) == 3);
    CHECK(codes == Codes{c, a, b});
  }
}

TEST_CASE("The nearest value is the lower on a tie", "[levels]") {
  Levels levels;
  encode(levels, {7, 2, 6});
  REQUIRE(levels.are_numbers());
  const auto any = [](std::uint32_t) { return true; };
  CHECK(Codes{levels.nearest(8, any), levels.nearest(4, any), levels.nearest(4.5, any), levels.nearest(-1, any)} ==
        Codes{a, b, c, b});
  CHECK(levels.nearest(8, [](std::uint32_t code) { return code != a; }) == c);
  CHECK(levels.nearest(8, [](std::uint32_t) { return false; }) == Levels::unknown);
}

TEST_CASE("Labels sort as booleans, then numbers, then strings", "[levels]") {
  std::vector<Label> labels{"a", 10, "B", true, 9, false};
  std::ranges::sort(labels, label_precedes);
  CHECK(labels == std::vector<Label>{false, true, 9, 10, "B", "a"});
}

}  // namespace bayeskit
