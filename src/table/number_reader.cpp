#include "table/number_reader.hpp"

#include <string>
#include <vector>

#include "support/parse_double.hpp"
#include "support/unicode.hpp"
#include "table/units.hpp"

namespace bayeskit {
namespace {

constexpr Message date{"not-a-number",
                       "\"{value}\" is a date or a time, not a number. Turn it into a number, or ignore the column.",
                       "“{value}”是日期或时间，不是数。请把它换算成数，或忽略该列。"};
constexpr Message ambiguous{
    "ambiguous-number",
    "\"{value}\" could be {withPoint} or {withComma}, and the column does not show which. Pass decimal: '.' or decimal: ','.",
    "“{value}”可能是 {withPoint}，也可能是 {withComma}，从该列无法判断。请传入 decimal: '.' 或 decimal: ','。"};
constexpr Message other_mark{
    "ambiguous-number",
    "\"{value}\" does not have the decimal mark that earlier cells were read with. Correct it, or pass decimal: '.' or decimal: ','.",
    "“{value}”的小数点与前面的单元格不一致。请更正，或传入 decimal: '.' 或 decimal: ','。"};
constexpr Message not_as_told{"not-a-number",
                              "\"{value}\" does not have the decimal mark that the option decimal names.",
                              "“{value}”的小数点与 decimal 选项不符。"};
constexpr Message mixed_percentages{
    "mixed-percentages",
    "{value} has no % sign, but other cells of the column do. Add it, or write them all as plain numbers.",
    "{value} 没有 % 号，而该列的其他单元格有。请补上，或全部写成普通的数。"};

constexpr Message lone_percentage{
    "mixed-percentages", "\"{value}\" has a % sign, but the column holds plain numbers. Write it as they are written.",
    "“{value}”带有 % 号，而该列是普通的数。请按该列的写法书写。"};
constexpr Message mixed_units{"mixed-units",
                              "\"{value}\" is not in the column's unit, {unit}. Write every cell in one unit.",
                              "“{value}”的单位与该列的单位 {unit} 不同。请统一单位。"};

// Markers such as -999, which would otherwise pass for measurements.
void blank_missing_numbers(const Reading& reading, std::size_t rows, double* out, std::size_t stride) {
  for (const std::string& marker : reading.missing) {
    // The usual markers are words, and a lone query should not pay for parsing them.
    if (marker.empty() || marker.front() > '9') continue;
    const auto number = parse_double(marker);
    for (std::size_t row = 0; number && row < rows; ++row) {
      if (out[row * stride] == *number) out[row * stride] = NAN;
    }
  }
}

}  // namespace

Quantity read_quantity(const Input& input) {
  if (input.value().is_number()) return Quantity::decimal(input.number());
  const std::string text = in_ascii(unicode::trim(input.value().string()));
  const bool percent = text.ends_with('%');
  const auto number = Quantity::parse(std::string_view(text).substr(0, text.size() - (percent ? 1 : 0)));
  if (!number || !std::isfinite(number->value()))
    input.reject({"a number, a fraction or a percentage", "数、分数或百分数"});
  return percent ? *number / 100 : *number;
}

void fail_as_ambiguous(const Table* table, std::size_t row, std::string_view column, const Cell& cell,
                       const NumberText& number) {
  fail_at(table, row, column, cell, ambiguous, {{"withPoint", number.with_point}, {"withComma", number.with_comma}});
}

void NumberReader::read(const Block& block, std::size_t column, double* out, std::size_t stride,
                        std::vector<std::size_t>* words) {
  const DecimalMark expected = reading->decimal == DecimalMark::unknown ? notation.mark : reading->decimal;
  const bool has_commas = expected == DecimalMark::comma;
  // Once a column has shown the other mark, no cell of it is plain.
  const bool may_be_plain = has_commas ? !seen.point : !seen.comma;
  if (!may_be_plain || !read_plain(block, column, has_commas, out, stride))
    read_written(block, column, out, stride, words);
  blank_missing_numbers(*reading, block.rows, out, stride);
  refuse_mixed_scales(block, column, out, stride);
}

void NumberReader::refuse_mixed_scales(const Block& block, std::size_t column, const double* numbers,
                                       std::size_t stride) {
  for (std::size_t row = 0; row < block.rows && seen.bare_number == 0; ++row) {
    if (!(std::abs(numbers[row * stride]) > 1)) continue;
    const std::string_view text = unicode::trim(block.cell(row, column).text);
    if (is_percentage(text) || (!notation.unit.empty() && split_unit(text))) continue;
    seen.bare_row = block.first_row + row;
    seen.bare_number = numbers[row * stride];
  }
  if (seen.bare_number == 0) return;
  const Cell bare{CellKind::number, seen.bare_number, {}};
  if (seen.percentage || notation.unit == "%") fail_at(table, seen.bare_row, name, bare, mixed_percentages);
  if (seen.multiplier) fail_at(table, seen.bare_row, name, bare, mixed_units, {{"unit", notation.unit}});
}

NumberText NumberReader::without_unit(const Block& block, std::size_t row, std::size_t column) {
  const Cell cell = block.cell(row, column);
  const std::string_view text = unicode::trim(cell.text);
  const auto measurement = notation.unit.empty() || notation.unit == "%" ? std::nullopt : split_unit(text);
  if (!measurement) return NumberText(text);
  if (!is_same_unit(measurement->unit, notation.unit))
    fail_at(table, block.first_row + row, name, cell, mixed_units, {{"unit", notation.unit}});
  if (!seen.unit) seen.multiplier = multiplies(notation.unit);
  seen.unit = true;
  return NumberText(measurement->number);
}

void NumberReader::read_written(const Block& block, std::size_t column, double* out, std::size_t stride,
                                std::vector<std::size_t>* words) {
  const auto refuse = [&](std::size_t row, const Message& problem) {
    fail_at(table, block.first_row + row, name, block.cell(row, column), problem);
  };
  const DecimalMark told = reading->decimal;
  std::vector<std::size_t> undecided;
  for (std::size_t row = 0; row < block.rows; ++row) {
    const Cell cell = block.cell(row, column);
    if (cell.kind > CellKind::text) refuse(row, not_a_cell);
    const std::string_view text = unicode::trim(cell.text);
    out[row * stride] = cell.kind == CellKind::text ? NAN : cell.number;
    const NumberText number = without_unit(block, row, column);
    const auto value = number.value(told);
    if (!value) {
      if (reading->is_missing(text) || stands_for_no_number(text)) continue;
      if (words == nullptr) refuse(row, looks_like_date(text) ? date : not_a_number);
      words->push_back(row);
      continue;
    }
    if (notation.is_plain && is_percentage(text)) refuse(row, lone_percentage);
    out[row * stride] = *value;
    seen.percentage = seen.percentage || is_percentage(text);
    if (number.is_ambiguous() && told == DecimalMark::unknown) undecided.push_back(row);
    const DecimalMark proved = number.proves();
    if (proved == DecimalMark::unknown) continue;
    // A lone query is typed by someone who may not know how the file was written.
    if (told != DecimalMark::unknown && told != proved && table != nullptr) refuse(row, not_as_told);
    if (seen.relied_on != DecimalMark::unknown && seen.relied_on != proved) refuse(row, other_mark);
    (proved == DecimalMark::point ? seen.point : seen.comma) = true;
  }
  for (const std::size_t row : undecided) {
    const std::string_view text = unicode::trim(block.cell(row, column).text);
    const NumberText number = without_unit(block, row, column);
    DecimalMark chosen = notation.mark;
    if (seen.point != seen.comma) chosen = seen.point ? DecimalMark::point : DecimalMark::comma;
    const bool is_open =
        has_comma(text) ? chosen == DecimalMark::unknown : chosen == DecimalMark::comma && !notation.groups_by_points;
    if ((seen.point && seen.comma) || is_open)
      fail_as_ambiguous(table, block.first_row + row, name, block.cell(row, column), number);
    seen.relied_on = chosen == DecimalMark::comma ? chosen : DecimalMark::point;
    out[row * stride] = *number.value(chosen);
  }
}

}  // namespace bayeskit
