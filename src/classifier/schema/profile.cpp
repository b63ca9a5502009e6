#include "classifier/schema/profile.hpp"

#include <algorithm>
#include <cmath>

#include "support/sort.hpp"
#include "table/units.hpp"

namespace bayeskit {
namespace {

// 1班, 2班 and 3班, over and over, name groups and measure nothing.
bool are_labels(const Profile& profile, std::string_view unit) {
  const std::size_t different = profile.distinct_words.size();
  if (different > 10 || is_currency(unit)) return false;
  return different < 3 || 3 * different <= 2 * profile.words.size();
}

}  // namespace

Profile::Profile(const CellSample& sample, const Reading& reading, DecimalMark of_table, bool is_numeric)
    : sample(sample) {
  std::vector<std::string_view> cells = sample.texts();
  sort_cells(cells, reading, of_table);

  std::vector<std::string_view> telling = words;
  std::erase_if(telling, stands_for_no_number);
  notation.unit = shared_unit(telling, numbers.size());
  if (!is_numeric && (has_leading_zeros || (numbers.size() <= telling.size() && are_labels(*this, notation.unit))))
    notation.unit.clear();
  // In a column of 1 and -, the dash is the other value.
  const bool holds_numbers =
      is_numeric || !notation.unit.empty() ||
      (telling.size() < words.size() && telling.size() < numbers.size() && distinct(numbers).size() > 1);
  has_missing_words = holds_numbers && telling.size() < words.size();

  std::vector<std::string> bare;
  if (has_missing_words || !notation.unit.empty()) {
    std::erase_if(cells, stands_for_no_number);
    bare.reserve(cells.size());
    for (std::string_view& cell : cells) {
      if (notation.unit.empty() || is_percentage(cell)) continue;
      if (auto measurement = split_unit(cell)) cell = bare.emplace_back(std::move(measurement->number));
    }
    sort_cells(cells, reading, of_table);
  }
  if (numbers.empty()) return;
  if (notation.unit.empty() && std::ranges::any_of(cells, is_percentage)) notation.unit = "%";
  notation.is_plain = notation.unit != "%" && std::ranges::any_of(numbers, [](double x) { return std::abs(x) > 1; });
  weigh_marks(cells, reading);
}

void Profile::sort_cells(std::span<const std::string_view> cells, const Reading& reading, DecimalMark of_table) {
  notation.mark = reading.decimal;
  if (notation.mark == DecimalMark::unknown) notation.mark = detect_decimal_mark(cells);
  if (notation.mark == DecimalMark::unknown) notation.mark = of_table;
  numbers = sample.numbers;
  words.clear();
  distinct_words.truncate(0);
  Dictionary known_words;
  for (const std::string_view cell : cells) {
    if (known_words.find(cell) == Dictionary::absent) {
      if (const auto number = read_number(cell, notation.mark)) {
        numbers.push_back(*number);
        has_leading_zeros |= has_leading_zero(cell);
        continue;
      }
      known_words.intern(cell);
      distinct_words.intern(reading.key(cell));
    }
    words.push_back(cell);
  }
}

void Profile::weigh_marks(std::span<const std::string_view> cells, const Reading& reading) {
  if (reading.decimal != DecimalMark::unknown) return;
  const auto has_point = [](std::string_view cell) { return cell.contains('.'); };
  if (notation.mark == DecimalMark::comma) {
    notation.groups_by_points = std::ranges::any_of(cells, has_point);
    return;
  }
  const bool is_money = is_currency(notation.unit);
  if (std::ranges::any_of(cells, has_comma)) {
    // Prices do not have three decimals.
    if (is_money && !std::ranges::any_of(cells, has_point)) notation.mark = DecimalMark::point;
    return;
  }
  // A decimal point is worth remembering only where commas group thousands.
  if (std::exchange(notation.mark, DecimalMark::unknown) == DecimalMark::point) return;
  const auto pointed = std::ranges::find_if(cells, has_point);
  if (pointed == cells.end() || !NumberText(*pointed).is_ambiguous()) return;
  // Were the point to group thousands, the numbers without one would be just those below 1,000.
  double greatest_whole = 0;
  for (const std::string_view cell : cells) {
    if (!has_point(cell))
      greatest_whole = std::max(greatest_whole, std::abs(read_number(cell, notation.mark).value_or(0)));
  }
  if (greatest_whole < 1000 && (is_money || greatest_whole >= 100)) doubtful_number = *pointed;
}

DecimalMark shared_decimal_mark(std::span<const CellSample> samples) {
  std::vector<std::string_view> cells;
  for (const CellSample& sample : samples) {
    const std::vector<std::string_view> texts = sample.texts();
    if (!texts.empty() && read_number(texts.front(), DecimalMark::unknown))
      cells.insert(cells.end(), texts.begin(), texts.end());
  }
  return detect_decimal_mark(cells);
}

bool case_matters(const CellSample& sample) {
  const auto is_letter = [](char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; };
  bool has_hybrid = false;
  for (std::string_view cell : sample.texts()) {
    for (; cell.size() >= 2; cell.remove_prefix(2)) {
      if (!is_letter(cell[0]) || (cell[0] | 0x20) != (cell[1] | 0x20)) return false;
      has_hybrid |= cell[0] != cell[1];
    }
    if (!cell.empty()) return false;
  }
  return has_hybrid;
}

}  // namespace bayeskit
