#include "table/number_reader.hpp"

#include <vector>

#include "support/parse_double.hpp"
#include "support/unicode.hpp"

namespace bayeskit {
namespace {

constexpr Message stray{"not-a-number",
                        "\"{value}\" is not a number. Correct it, leave it empty, or make the column categorical.",
                        "“{value}”不是数。请更正或留空，或把该列设为离散（categorical）。"};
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

bool is_percentage(std::string_view text) { return text.contains('%') || text.contains("％"); }

// Markers such as -999, which would otherwise pass for measurements.
void blank_missing_numbers(const Reading& reading, std::size_t rows, double* out, std::size_t stride) {
  for (const std::string& marker : reading.missing) {
    const auto number = parse_double(marker);
    for (std::size_t row = 0; number && row < rows; ++row) {
      if (out[row * stride] == *number) out[row * stride] = NAN;
    }
  }
}

}  // namespace

Quantity read_quantity(const Input& input) {
  if (input.value().is_number()) return Quantity::decimal(input.number());
  const std::string_view text = unicode::trim(input.value().string());
  const bool percent = text.ends_with('%');
  const auto number = Quantity::parse(text.substr(0, text.size() - (percent ? 1 : 0)));
  if (!number || !std::isfinite(number->value()))
    input.reject({"a number, a fraction or a percentage", "数、分数或百分数"});
  return percent ? *number / 100 : *number;
}

void NumberReader::read(const Block& block, std::size_t column, double* out, std::size_t stride) {
  const DecimalMark expected = reading->decimal == DecimalMark::unknown ? mark : reading->decimal;
  const bool has_commas = expected == DecimalMark::comma;
  // Once a column has shown the other mark, no cell of it is plain.
  const bool may_be_plain = has_commas ? !seen.point : !seen.comma;
  if (!may_be_plain || !read_plain(block, column, has_commas, out, stride)) read_written(block, column, out, stride);
  blank_missing_numbers(*reading, block.rows, out, stride);
  refuse_mixed_percentages(block, column, out, stride);
}

void NumberReader::refuse_mixed_percentages(const Block& block, std::size_t column, const double* numbers,
                                            std::size_t stride) {
  for (std::size_t row = 0; row < block.rows && seen.bare_number == 0; ++row) {
    if (!(std::abs(numbers[row * stride]) > 1) || is_percentage(block.cell(row, column).text)) continue;
    seen.bare_row = block.first_row + row;
    seen.bare_number = numbers[row * stride];
  }
  if (seen.percentage && seen.bare_number != 0)
    fail_at(table, seen.bare_row, name, {CellKind::number, seen.bare_number, {}}, mixed_percentages);
}

void NumberReader::read_written(const Block& block, std::size_t column, double* out, std::size_t stride) {
  const auto refuse = [&](std::size_t row, const Message& problem, Fields details = {}) {
    fail_at(table, block.first_row + row, name, block.cell(row, column), problem, details);
  };
  const DecimalMark told = reading->decimal;
  std::vector<std::size_t> undecided;
  for (std::size_t row = 0; row < block.rows; ++row) {
    const Cell cell = block.cell(row, column);
    if (cell.kind > CellKind::text) refuse(row, not_a_cell);
    const std::string_view text = unicode::trim(cell.text);
    out[row * stride] = cell.kind == CellKind::text ? NAN : cell.number;
    const NumberText number(text);
    const auto value = number.value(told);
    if (!value && reading->is_missing(text)) continue;
    if (!value) refuse(row, looks_like_date(text) ? date : stray);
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
    const NumberText number(text);
    DecimalMark chosen = mark;
    if (seen.point != seen.comma) chosen = seen.point ? DecimalMark::point : DecimalMark::comma;
    if ((seen.point && seen.comma) || (chosen == DecimalMark::unknown && has_comma(text)))
      refuse(row, ambiguous, {{"withPoint", number.with_point}, {"withComma", number.with_comma}});
    seen.relied_on = chosen == DecimalMark::comma ? chosen : DecimalMark::point;
    out[row * stride] = *number.value(chosen);
  }
}

}  // namespace bayeskit
