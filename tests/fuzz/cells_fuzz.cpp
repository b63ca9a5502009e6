// One column of text cells, separated by "|".
#include <cmath>
#include <string>
#include <vector>

#include "convert/table.hpp"
#include "fuzz.hpp"
#include "support/unicode.hpp"
#include "table/label_table.hpp"
#include "table/number_reader.hpp"

namespace bayeskit::fuzz {
namespace {

std::vector<std::string> split(std::string_view input) {
  std::vector<std::string> cells(1);
  for (const char letter : input) {
    if (letter == '|') {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  return cells;
}

// Reading in blocks of any size must give every cell its value under one decimal mark.
void read_column(const std::vector<std::string>& cells, const Reading& reading, DecimalMark fitted, std::size_t step) {
  auto table = convert::read<LabelTable>(Input(Value::object({{"x", cells}})));
  NumberReader reader{.table = &table, .name = "x", .reading = &reading, .notation = {.mark = fitted}};
  std::vector<double> numbers(cells.size());
  const std::uint32_t column = 0;
  for (std::size_t row = 0; row < cells.size(); row += step)
    reader.read(table.read(row, step, {&column, 1}), 0, &numbers[row], 1);

  const auto agrees_with = [&](DecimalMark mark) {
    for (std::size_t row = 0; row < cells.size(); ++row) {
      const std::string_view text = unicode::trim(cells[row]);
      const bool agrees = reading.is_missing(text) || stands_for_no_number(text)
                              ? std::isnan(numbers[row])
                              : NumberText(text).value(mark) == numbers[row];
      if (!agrees) return false;
    }
    return true;
  };
  require(agrees_with(DecimalMark::point) || agrees_with(DecimalMark::comma));
}

}  // namespace

void exercise(std::string_view input) {
  const Reading reading{.ignore_case = true};
  const std::vector<std::string> cells = split(input);
  for (const std::string& cell : cells) {
    const std::string_view text = unicode::trim(cell);
    const auto number = read_number(text, DecimalMark::unknown);
    require(!number || std::isfinite(*number));
    require(!reading.key(text).empty() || reading.is_missing(text));
    looks_like_date(text);
    attempt([&] { read_quantity(Input(cell)); });
  }
  for (const DecimalMark fitted : {DecimalMark::unknown, DecimalMark::comma}) {
    attempt([&] { read_column(cells, reading, fitted, 1 + input.size() % 3); });
  }
}

}  // namespace bayeskit::fuzz
