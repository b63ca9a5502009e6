#include "classifier/schema/inference.hpp"

#include <algorithm>

#include "support/sort.hpp"
#include "support/unicode.hpp"

namespace bayeskit {
namespace {

constexpr Inference gaussian{"gaussian"};
constexpr Inference categorical{"categorical"};
constexpr Inference bernoulli{"bernoulli"};
constexpr Inference text{"text"};
constexpr Inference identifier{"ignore", Reason::identifier};

constexpr std::size_t most_integer_categories = 10;

std::string lower_case(std::string_view name) { return Reading{.missing = {}, .ignore_case = true}.key(name); }

// Whether `name` is one of the `|`-separated headings.
bool is_heading(std::string_view name, std::string_view headings) {
  return headings.contains('|' + lower_case(name) + '|');
}

bool is_identifier_heading(std::string_view name) {
  return is_heading(
             name,
             "||#|id|no|no.|row|index|day|rid|tid|example|case|name|unnamed: 0|编号|序号|学号|样本|姓名|名称|名字|") ||
         name.ends_with("ID") || name.ends_with("Id") || lower_case(name).ends_with("_id");
}

bool is_text_heading(std::string_view name) {
  return is_heading(name,
                    "|text|message|document|doc|review|comment|sentence|body|words|文本|内容|评论|文档|短信|句子|");
}

// Counting 1, 2, 3 down the table, or holding 1 to n in any order.
bool counts_rows(const std::vector<double>& numbers, const std::vector<double>& values) {
  std::size_t steps = 0;
  for (std::size_t i = 1; i < numbers.size(); ++i) steps += numbers[i] == numbers[i - 1] + 1 ? 1 : 0;
  const bool from_start = values.front() == 0 || values.front() == 1;
  const bool in_order = 10 * steps >= 9 * (numbers.size() - 1);
  const bool complete = values.back() - values.front() + 1 == static_cast<double>(values.size());
  return numbers.size() >= 10 ? in_order || (from_start && complete) : numbers.size() >= 5 && from_start && in_order;
}

// 20240131, or under a date's heading, a spreadsheet's count of days or a Unix time.
bool are_dates(std::string_view name, const std::vector<double>& numbers) {
  const std::string heading = lower_case(name);
  const bool is_dated = is_heading(name, "|date|datetime|timestamp|") || name.ends_with("Date") ||
                        name.ends_with("日期") || heading.ends_with("_date") || heading.ends_with(" date");
  return std::ranges::all_of(
      numbers, [&](double number) { return number >= 10'000 && (is_dated || looks_like_date(format_number(number))); });
}

Inference infer_numbers(std::string_view name, const Profile& profile, bool is_alone) {
  const std::vector<double>& numbers = profile.numbers;
  if (are_dates(name, numbers)) return {"ignore", Reason::date};
  if (!std::ranges::all_of(numbers, is_whole)) return gaussian;
  const std::vector<double> values = distinct(numbers);
  // Mobile numbers: 11 or 12 digits, and all of one length.
  const bool are_codes = values.front() >= 1e10 && values.back() < 1e12 &&
                         std::floor(std::log10(values.front())) == std::floor(std::log10(values.back()));
  if (values.size() == numbers.size() && numbers.size() >= 3 && !is_alone &&
      (is_identifier_heading(name) || counts_rows(numbers, values) ||
       ((profile.has_leading_zeros || are_codes) && numbers.size() >= 8))) {
    return identifier;
  }
  if (profile.has_leading_zeros) return categorical;
  if (values.front() >= 0 && values.back() <= 1) return bernoulli;
  const bool are_small = std::max(-values.front(), values.back()) <= most_integer_categories;
  const double repeats = static_cast<double>(numbers.size()) / static_cast<double>(values.size());
  if (values.size() <= most_integer_categories && repeats >= (are_small ? 1.5 : 10))
    return {"categorical", Reason::small_integers};
  return gaussian;
}

struct Wording {
  double words = 0;        // a cell, on average. Two characters of an unspaced script count as one.
  double capitalised = 0;  // as a share of the words
  double with_digits = 0;  // as a share of the cells
};

Wording measure(const std::vector<std::string_view>& cells) {
  Wording wording;
  for (std::string_view cell : cells) {
    wording.with_digits += unicode::is_digit(cell.back()) ? 1 : 0;
    for (bool starts = true; !cell.empty();) {
      const char32_t character = unicode::take(cell);
      const bool is_space = unicode::is_space(character);
      if (unicode::is_unspaced(character)) {
        wording.words += 0.5;
      } else if (starts && !is_space) {
        wording.words += 1;
        wording.capitalised += unicode::to_lower(character) != character ? 1 : 0;
      }
      starts = is_space;
    }
  }
  const auto count = static_cast<double>(cells.size());
  return {wording.words / count, wording.capitalised / wording.words, wording.with_digits / count};
}

// "$112.50", "170 cm" or "3000元": a number with the same currency sign or short unit in nearly every cell.
bool have_unit(const std::vector<std::string_view>& cells, DecimalMark decimal) {
  const auto unit_of = [&](std::string_view cell) {
    const std::size_t first = cell.find_first_of("0123456789");
    if (first == std::string_view::npos) return std::string();
    const std::size_t end = cell.find_last_of("0123456789") + 1;
    const std::string_view before = unicode::trim(cell.substr(0, first));
    const bool is_measurement = std::string_view("||-|$|€|£|¥|￥|").contains('|' + std::string(before) + '|') &&
                                cell.size() - end <= 8 && read_number(cell.substr(first, end - first), decimal);
    return is_measurement ? std::string(before == "-" ? "" : before) += unicode::trim(cell.substr(end)) : std::string();
  };
  const std::string unit = unit_of(cells[cells.size() / 2]);
  const auto has_it = [&](std::string_view cell) { return unit_of(cell) == unit; };
  return !unit.empty() && 10 * static_cast<std::size_t>(std::ranges::count_if(cells, has_it)) >= 8 * cells.size();
}

Inference infer_words(std::string_view name, const Profile& profile, bool is_alone) {
  const std::size_t cells = profile.words.size();
  const std::size_t different = profile.distinct_words.size();
  if (profile.numbers.empty() && different <= 2 && bernoulli_levels(profile) == Value::list({false, true}))
    return bernoulli;
  const bool repeats = 2 * different <= cells;
  // Reading it as Gaussian names the first cell. As categories or words, a new amount would count for nothing.
  if (different > (repeats ? most_integer_categories : 6) && have_unit(profile.words, profile.decimal)) return gaussian;
  const Wording wording = measure(profile.words);
  if (repeats && different <= 50 && !is_text_heading(name) && (!is_alone || wording.words < 3)) return categorical;
  if (10 * static_cast<std::size_t>(std::ranges::count_if(profile.words, looks_like_date)) >= 8 * cells)
    return {"ignore", Reason::date};

  const bool all_differ = 20 * different >= 19 * cells;
  if (wording.words > 1 && is_text_heading(name)) return text;
  if (is_alone) return wording.words >= (all_differ ? 1.5 : 3) ? text : categorical;
  if (all_differ && cells >= 3 && is_identifier_heading(name)) return identifier;
  const bool are_names = wording.words <= 5 && wording.capitalised > 0.8;
  if (wording.words >= 3 && !are_names) return text;
  if (all_differ && cells >= (wording.with_digits == 1 || (are_names && wording.words >= 2) ? 5 : 8)) return identifier;
  return categorical;
}

}  // namespace

Profile::Profile(const Sample& sample, const Reading& reading, DecimalMark of_table)
    : sample(sample), decimal(reading.decimal), numbers(sample.numbers) {
  const std::vector<std::string_view> texts = sample.texts();
  if (decimal == DecimalMark::unknown) decimal = detect_decimal_mark(texts);
  if (decimal == DecimalMark::unknown) decimal = of_table;
  Dictionary known_words;
  for (const std::string_view cell : texts) {
    if (known_words.find(cell) == Dictionary::absent) {
      if (const auto number = read_number(cell, decimal)) {
        numbers.push_back(*number);
        has_leading_zeros |= has_leading_zero(cell);
        continue;
      }
      known_words.intern(cell);
      distinct_words.intern(reading.key(cell));
    }
    words.push_back(cell);
  }
  // A decimal point is worth remembering only where commas group thousands.
  if (decimal == DecimalMark::point && reading.decimal != decimal && !has_comma(sample.text))
    decimal = DecimalMark::unknown;
}

DecimalMark shared_decimal_mark(std::span<const Sample> samples) {
  std::vector<std::string_view> cells;
  for (const Sample& sample : samples) {
    const std::vector<std::string_view> texts = sample.texts();
    if (!texts.empty() && read_number(texts.front(), DecimalMark::unknown))
      cells.insert(cells.end(), texts.begin(), texts.end());
  }
  return detect_decimal_mark(cells);
}

Inference infer_family(std::string_view name, const Profile& profile, bool is_alone) {
  const Sample& sample = profile.sample;
  if (sample.size() == 0) return {"ignore", Reason::empty};
  if (sample.token_lists > 0) return text;
  if (sample.booleans > 0) return bernoulli_levels(profile) == Value::list({false, true}) ? bernoulli : categorical;
  const std::size_t words = profile.words.size();
  if (words == 0) return infer_numbers(name, profile, is_alone);

  // A few words among numbers are mistakes. Calling the column Gaussian makes reading it name the first of them.
  if (words < profile.numbers.size() && !profile.has_leading_zeros) {
    const Inference numeric = infer_numbers(name, profile, is_alone);
    if (numeric.family == "ignore") return numeric;
    const bool are_rare = 5 * words <= sample.size();
    if (numeric.family != "gaussian")
      return are_rare && words == profile.distinct_words.size() ? gaussian : categorical;
    if (are_rare || profile.distinct_words.size() <= 2) return gaussian;
  }
  return infer_words(name, profile, is_alone);
}

Value bernoulli_levels(const Profile& profile) {
  const std::vector<double> values = distinct(profile.numbers);
  std::vector<std::string> words;
  for (std::size_t id = 0; id < std::min<std::size_t>(profile.distinct_words.size(), 3); ++id)
    words.emplace_back(profile.distinct_words[id]);
  const auto is_truth = [](const std::string& word) { return word == "true" || word == "false"; };
  if (std::ranges::all_of(values, [](double x) { return x == 0 || x == 1; }) && std::ranges::all_of(words, is_truth)) {
    return profile.sample.booleans > 0 || !words.empty() ? Value::list({false, true}) : Value::list({0, 1});
  }
  if (words.empty() && values.size() == 2) return values;
  if (words.empty() || !values.empty()) return {};
  // With one of a familiar pair, the other is known.
  const std::string_view first = profile.words.front();
  constexpr std::array<std::string_view, 18> pairs{"no", "yes",   "No",   "Yes",   "NO",   "YES", "n", "y",  "N",
                                                   "Y",  "False", "True", "FALSE", "TRUE", "F",   "T", "否", "是"};
  if (words.size() == 1) {
    const auto at = static_cast<std::size_t>(std::ranges::find(pairs, first) - pairs.begin());
    return at == pairs.size() ? Value() : Value::list({pairs[at - at % 2], pairs[at - at % 2 + 1]});
  }
  const auto second = std::ranges::find_if(
      profile.words, [&](std::string_view word) { return word == words[1] || lower_case(word) == words[1]; });
  const std::string_view other = second == profile.words.end() ? std::string_view(words[1]) : *second;
  return Value::list({std::min(first, other), std::max(first, other)});
}

std::vector<double> quantile_edges(const Profile& profile, std::size_t bins) {
  const std::vector<double> values = sorted(profile.numbers);
  std::vector<double> edges;
  for (std::size_t bin = 1; bin < bins; ++bin) {
    // Where ties swallow a cut, it moves up to the next value.
    const double below = edges.empty() ? values.front() : edges.back();
    const auto cut = std::max(values.begin() + static_cast<std::ptrdiff_t>(bin * values.size() / bins),
                              edges.empty() ? std::ranges::upper_bound(values, below) : values.begin());
    if (cut != values.end() && *cut > below) edges.push_back(*cut);
  }
  return edges;
}

}  // namespace bayeskit
