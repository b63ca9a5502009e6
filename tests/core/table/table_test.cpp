#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <vector>

#include "../json.hpp"
#include "convert/table.hpp"
#include "table/label_table.hpp"

namespace bayeskit {

using Catch::Matchers::StartsWith;
using testing::failure;
using testing::json;

TEST_CASE("Every form of table gives the same cells", "[table]") {
  LabelTable labels({"x", "y"}, {{"skipped", 0}, {1.5, "a"}, {true}});
  auto rows = convert::read<LabelTable>(json(R"([{"x": "skipped"}, {"x": 1.5, "y": "a"}, {"x": true}])"));
  auto columns = convert::read<LabelTable>(json(R"({"x": ["skipped", 1.5, true], "y": [0, "a", null]})"));
  for (Table* table : std::array<Table*, 3>{&labels, &rows, &columns}) {
    const Block block = table->read(1, 10, std::array{table->require("y"), table->find("x"), table->find("z")});
    std::vector<Label> cells(block.rows * block.width);
    for (std::size_t at = 0; at < cells.size(); ++at) cells[at] = label_of(block.cell(at / 3, at % 3));
    CHECK(cells == std::vector<Label>{"a", 1.5, {}, {}, true, {}});
    for (const Label& cell : cells) CHECK(label_of(cell_of(cell)) == cell);
  }
}

TEST_CASE("A list of strings is tokens, and any other list is no cell", "[table]") {
  auto table = convert::read<LabelTable>(json(R"([{"x": ["New York", "is"], "y": [1]}])"));
  const Block block = table.read(0, 1, std::array{0U, 1U});
  CHECK(to_value(block.cell(0, 0)) == Value::list({"New York", "is"}));
  CHECK(block.cell(0, 1).kind == CellKind::invalid);
}

TEST_CASE("What is no table is refused", "[table]") {
  for (const char* text : {"5", "[5]", R"({"x": [1], "y": [1, 2]})"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(convert::read<LabelTable>(json(text)), Error);
  }
}

TEST_CASE("An error names its column and its row, as the table counts them", "[table]") {
  LabelTable table({"height"}, {{1}, {2}});
  CHECK_THAT(failure([&] { return table.require("hieght"); }),
             StartsWith("unknown-column") && Catch::Matchers::ContainsSubstring("height"));
  const auto refusal = [&] {
    return failure([&] { fail_at(&table, 1, "height", cell_of("{n}"), {"bad", "{value} is bad.", ""}); });
  };
  CHECK(refusal() == "bad: Row 2, column \"height\": {n} is bad.");
  table.has_lines = true;
  CHECK(refusal() == "bad: Line 2, column \"height\": {n} is bad.");
  table.is_query = true;
  CHECK(refusal() == "bad: Column \"height\": {n} is bad.");
}

}  // namespace bayeskit
