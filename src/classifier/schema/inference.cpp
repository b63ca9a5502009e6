#include "classifier/schema/inference.hpp"

#include <algorithm>
#include <cmath>

#include "support/sort.hpp"
#include "support/unicode.hpp"

namespace bayeskit {
namespace {

Inference following(NumberFamily family) { return {spec_of(family), {}, family}; }
Inference ignored(Reason reason) { return {IgnoredSpec{}, reason}; }
Inference text_if(bool is_text) { return is_text ? Inference{TextSpec{}} : Inference{CategoricalSpec{}}; }
bool holds_booleans(const Profile& profile) { return bernoulli_levels(profile) == std::vector<Label>{false, true}; }

// Whether `name` is one of the `|`-separated headings.
bool is_heading(std::string_view name, std::string_view headings) {
  return headings.contains('|' + loose_key(name) + '|');
}

// userId, USER_ID and "user id" end in the word id, where PAID and URIC_ACID do not.
bool is_identifier_heading(std::string_view name) {
  if (is_heading(
          name, "||#|id|no|no.|row|index|day|rid|tid|example|case|name|unnamed: 0|编号|序号|学号|样本|姓名|名称|名字|"))
    return true;
  if (name.size() < 3 || !loose_key(name).ends_with("id")) return false;
  const char before = name[name.size() - 3];
  const bool starts_capital = name[name.size() - 2] == 'I' && (name.back() == 'd' || before < 'A' || before > 'Z');
  return starts_capital || std::string_view("_-. ").contains(before);
}

bool is_text_heading(std::string_view name) {
  return is_heading(name,
                    "|text|message|document|doc|review|comment|sentence|body|words|文本|内容|评论|文档|短信|句子|");
}

// Whether up to 32 cells from all over the column nearly all pass a test.
bool are_mostly(const std::vector<std::string_view>& cells, bool (*test)(std::string_view)) {
  const std::size_t probes = std::min<std::size_t>(cells.size(), 32);
  std::size_t misses = 0;
  for (std::size_t i = 0; i < probes && 5 * misses <= probes; ++i)
    misses += test(cells[i * cells.size() / probes]) ? 0 : 1;
  return 5 * misses <= probes;
}

// Counting 1, 2, 3 down the table, or holding 1 to n in any order. A short run of small numbers from elsewhere, such
// as ages 18 to 40, is a measurement in a sorted table.
bool counts_rows(const std::vector<double>& numbers, const std::vector<double>& values) {
  std::size_t steps = 0;
  for (std::size_t i = 1; i < numbers.size(); ++i) steps += numbers[i] == numbers[i - 1] + 1 ? 1 : 0;
  const bool from_start = values.front() == 0 || values.front() == 1;
  const bool in_order = 10 * steps >= 9 * (numbers.size() - 1);
  if (numbers.size() < 10) return numbers.size() >= 5 && from_start && in_order;
  const bool complete = values.back() - values.front() + 1 <= static_cast<double>(numbers.size());
  return from_start ? in_order || complete : in_order && (values.front() >= 100 || numbers.size() >= 100);
}

// A few rows that were entered twice do not make a measurement of an id.
bool nearly_all_differ(std::size_t different, std::size_t cells) { return 20 * different >= 19 * cells; }

// 20240131, or under a date's heading, a spreadsheet's count of days or a Unix time.
bool are_dates(std::string_view name, const std::vector<double>& numbers) {
  const std::string heading = loose_key(name);
  const bool is_dated = is_heading(name, "|date|datetime|timestamp|") || name.ends_with("Date") ||
                        name.ends_with("日期") || heading.ends_with("_date") || heading.ends_with(" date");
  return std::ranges::all_of(
      numbers, [&](double number) { return number >= 10'000 && (is_dated || looks_like_date(format_number(number))); });
}

bool are_identifiers(std::string_view name, const Profile& profile, const std::vector<double>& values) {
  const std::vector<double>& numbers = profile.numbers;
  if (numbers.size() < 3 || !nearly_all_differ(values.size(), numbers.size())) return false;
  // Mobile numbers: 11 or 12 digits, and all of one length.
  const bool are_codes = values.front() >= 1e10 && values.back() < 1e12 &&
                         std::floor(std::log10(values.front())) == std::floor(std::log10(values.back()));
  return is_identifier_heading(name) || counts_rows(numbers, values) ||
         ((profile.has_leading_zeros || are_codes) && numbers.size() >= 8);
}

Inference infer_numbers(std::string_view name, const Profile& profile, Standing standing) {
  const std::vector<double>& numbers = profile.numbers;
  const bool may_ignore = !standing.is_named && (profile.notation.unit.empty() || is_identifier_heading(name));
  if (may_ignore && are_dates(name, numbers)) return ignored(Reason::date);
  if (!std::ranges::all_of(numbers, is_whole)) return following(NumberFamily::gaussian);
  const std::vector<double> values = distinct(numbers);
  if (may_ignore && !standing.is_alone && are_identifiers(name, profile, values)) return ignored(Reason::identifier);
  if (profile.has_leading_zeros) return {CategoricalSpec{}};
  return following(family_of_numbers(values, static_cast<double>(numbers.size())));
}

// As an instrument's <0.5 is.
bool is_bound(std::string_view cell) {
  for (const std::string_view sign : {"<=", ">=", "<", ">", "≤", "≥", "＜", "＞"}) {
    if (cell.starts_with(sign))
      return read_number(unicode::trim(cell.substr(sign.size())), DecimalMark::unknown).has_value();
  }
  return false;
}

// Times of day that repeat are slots, and 1.2.3 is a version. Both come again in later rows, as a date never does.
bool is_calendar_date(std::string_view cell) { return cell.size() >= 6 && cell.find(':') > 2 && looks_like_date(cell); }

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

Inference infer_words(std::string_view name, const Profile& profile, Standing standing) {
  const std::size_t cells = profile.words.size();
  const std::size_t different = profile.distinct_words.size();
  if (profile.numbers.empty() && different <= 2 && holds_booleans(profile)) return {BernoulliSpec{}};
  const bool few_repeat = 2 * different <= cells && different <= 50;
  if (!standing.is_named && are_mostly(profile.words, few_repeat ? is_calendar_date : looks_like_date))
    return ignored(Reason::date);
  if (few_repeat && !is_text_heading(name) && !standing.is_alone) return {CategoricalSpec{}};

  const Wording wording = measure(profile.words);
  const bool all_differ = nearly_all_differ(different, cells);
  if (wording.words > 1 && is_text_heading(name)) return {TextSpec{}};
  // New phrases will keep coming, and only their words will have been seen before.
  const bool are_open_phrases = wording.words >= 1.75 && different > 50 && 10 * different >= cells;
  if (standing.is_alone) return text_if(are_open_phrases || wording.words >= (all_differ ? 1.5 : 3));
  const bool may_ignore = all_differ && !standing.is_named;
  if (may_ignore && cells >= 3 && is_identifier_heading(name)) return ignored(Reason::identifier);
  const bool are_names = wording.words <= 5 && wording.capitalised > 0.8;
  if (wording.words >= 3 && !are_names) return {TextSpec{}};
  const bool are_numbered = wording.with_digits == 1;
  if (!all_differ || cells < (are_numbered || (are_names && wording.words >= 2) ? 5 : 8))
    return text_if(are_open_phrases);
  if (wording.words >= 1.75 && (!may_ignore || (!are_names && !are_numbered))) return {TextSpec{}};
  return may_ignore ? ignored(Reason::identifier) : Inference{CategoricalSpec{}};
}

}  // namespace

NumberFamily family_of_numbers(std::span<const double> values, double cells) {
  if (values.size() > most_integer_categories || !std::ranges::all_of(values, is_whole)) return NumberFamily::gaussian;
  if (std::ranges::all_of(values, [](double x) { return x == 0 || x == 1; })) return NumberFamily::bernoulli;
  const bool are_small = std::ranges::all_of(values, [](double x) { return std::abs(x) <= most_integer_categories; });
  // The margin covers the rounding of summed weights.
  const double repeats = cells * (1 + 1e-9) / static_cast<double>(values.size());
  return repeats >= (are_small ? 1.5 : 10) ? NumberFamily::categorical : NumberFamily::gaussian;
}

Inference infer_family(std::string_view name, const Profile& profile, Standing standing) {
  const CellSample& sample = profile.sample;
  if (sample.size() == 0) return ignored(Reason::empty);
  if (sample.token_lists > 0) return {TextSpec{}};
  if (sample.booleans > 0) return holds_booleans(profile) ? Inference{BernoulliSpec{}} : Inference{CategoricalSpec{}};
  const std::size_t words = profile.words.size();
  if (words == 0) return infer_numbers(name, profile, standing);

  // A few words among numbers are mistakes, and bounds among measurements are not categories. Calling the column
  // Gaussian makes reading it name the first of them.
  const bool are_bounds = std::ranges::all_of(profile.words, is_bound) && distinct(profile.numbers).size() > 3;
  if ((words < profile.numbers.size() || are_bounds) && !profile.has_leading_zeros) {
    Inference numeric = infer_numbers(name, profile, standing);
    if (!numeric.of_numbers) return numeric;
    const bool are_rare = 5 * words <= sample.size();
    if (numeric.of_numbers != NumberFamily::gaussian)
      return are_rare && words == profile.distinct_words.size() ? following(NumberFamily::gaussian)
                                                                : Inference{CategoricalSpec{}};
    if (are_rare || are_bounds || profile.distinct_words.size() <= 2) return following(NumberFamily::gaussian);
  }
  return infer_words(name, profile, standing);
}

std::optional<std::vector<Label>> bernoulli_levels(const Profile& profile) {
  using Pair = std::vector<Label>;
  const std::vector<double> values = distinct(profile.numbers);
  std::vector<std::string> words;
  for (std::size_t id = 0; id < std::min<std::size_t>(profile.distinct_words.size(), 3); ++id)
    words.emplace_back(profile.distinct_words[id]);
  const auto is_truth = [](const std::string& word) { return word == "true" || word == "false"; };
  if (std::ranges::all_of(values, [](double x) { return x == 0 || x == 1; }) && std::ranges::all_of(words, is_truth)) {
    return profile.sample.booleans > 0 || !words.empty() ? Pair{false, true} : Pair{0, 1};
  }
  if (words.empty() && values.size() == 2) return Pair{values[0], values[1]};
  if (words.empty() || !values.empty()) return {};
  // With one of a familiar pair, the other is known.
  const std::string_view first = profile.words.front();
  constexpr std::array<std::string_view, 18> pairs{"no", "yes",   "No",   "Yes",   "NO",   "YES", "n", "y",  "N",
                                                   "Y",  "False", "True", "FALSE", "TRUE", "F",   "T", "否", "是"};
  if (words.size() == 1) {
    const auto at = static_cast<std::size_t>(std::ranges::find(pairs, first) - pairs.begin());
    if (at == pairs.size()) return {};
    return Pair{pairs[at - at % 2], pairs[at - at % 2 + 1]};
  }
  const auto second = std::ranges::find_if(
      profile.words, [&](std::string_view word) { return word == words[1] || loose_key(word) == words[1]; });
  const std::string_view other = second == profile.words.end() ? std::string_view(words[1]) : *second;
  return Pair{std::min(first, other), std::max(first, other)};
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
