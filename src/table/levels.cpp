#include "table/levels.hpp"

#include <algorithm>

#include "numeric/simd.hpp"
#include "support/unicode.hpp"

namespace bayeskit {
namespace {

constexpr std::uint64_t most_cached_whole = 4096;

// 1 before 1.0, and yes before Yes before YES.
bool is_plainer(std::string_view spelling, std::string_view other) {
  return spelling.size() != other.size() ? spelling.size() < other.size() : spelling > other;
}

bool is_string(const Label& label) { return label.kind == Label::Kind::string; }
bool is_number(const Label& label) { return label.kind == Label::Kind::number; }

void add_once(Levels::Spellings& list, std::string_view spelling) {
  if (std::ranges::find(list, spelling) == list.end()) list.push_back(spelling);
}

}  // namespace

void Levels::alias(std::string_view key, std::uint32_t code) {
  if (keys_.find(key) != Dictionary::absent) return;
  key_codes_.push_back(code);
  keys_.intern(key);
}

std::string Levels::key_of(std::string_view text, const Reading& reading) const {
  return keeps_case ? Reading{.missing = {}}.key(text) : reading.key(text);
}

std::uint32_t Levels::code_of_key(std::string_view key, const Label& value, bool learn) {
  if (const std::uint32_t id = keys_.find(key); id != Dictionary::absent) return key_codes_[id];
  if (!learn) {
    ++misses_;
    return unknown;
  }
  const auto code = static_cast<std::uint32_t>(end());
  if (counting_ == values_.size() && is_number(value) && value.number == counting_) ++counting_;
  values_.push_back(value);
  alias(key, code);
  return code;
}

std::uint32_t Levels::declare(const Label& value, const Reading& reading) {
  return code_of_key(is_string(value) ? key_of(unicode::trim(value.string), reading) : value.spelled(), value, true);
}

std::uint32_t Levels::code_of_text(std::string_view text, const Reading& reading, bool learn) {
  if (const std::uint32_t known = texts_.find(text); known != Dictionary::absent) {
    spellings_[known].uses += learn ? 1 : 0;
    return spellings_[known].code;
  }
  const std::string_view trimmed = unicode::trim(text);
  std::string key = key_of(trimmed, reading);
  // Spreadsheets and Python write booleans with capitals.
  for (const std::string_view truth : {"true", "false"}) {
    if (!std::ranges::equal(key, truth, {}, [](char letter) { return letter | 0x20; })) continue;
    const std::uint32_t known = keys_.find(truth);
    if (known != Dictionary::absent && !is_string(value(key_codes_[known]))) key = truth;
  }
  const std::uint32_t id = keys_.find(key);
  // A marker such as NA is a value only where it was declared as one, in that very spelling.
  const bool is_missing =
      reading.is_missing(trimmed) && (id == Dictionary::absent || value(key_codes_[id]).string != trimmed);
  const std::uint32_t code = is_missing ? missing : code_of_key(key, trimmed, learn);
  if (learn) {
    spellings_.push_back({code, 1});
    texts_.intern(text);
  }
  return code;
}

std::uint32_t Levels::code(const Cell& cell, const Reading& reading, bool learn) {
  if (cell.is_empty()) return missing;
  if (cell.kind == CellKind::text) return code_of_text(cell.text, reading, learn);
  const Label value = label_of(cell);
  const std::uint32_t code = code_of_key(value.spelled(), value, learn);
  const double number = cell.number;
  if (cell.kind == CellKind::boolean) boolean_codes_[number != 0 ? 1 : 0] = code;
  if (const std::uint64_t whole = simd::as_index(number); cell.kind == CellKind::number && whole < most_cached_whole) {
    if (whole >= whole_codes_.size()) whole_codes_.resize(whole + 1, unknown);
    whole_codes_[whole] = code;
  }
  return code;
}

void Levels::count_up_to(double whole) {
  constexpr double most = 255;
  while (counting_ == values_.size() && counting_ <= whole && whole <= most) {
    const std::size_t before = values_.size();
    code_of_key(std::to_string(counting_), counting_, true);
    if (values_.size() == before) return;
  }
}

bool Levels::are_numbers() const { return std::ranges::all_of(values_, is_number); }

std::uint32_t Levels::nearest(double number, const std::function<bool(std::uint32_t)>& is_allowed) const {
  std::uint32_t below = unknown;
  std::uint32_t above = unknown;
  const auto at = [&](std::uint32_t code) { return value(code).number; };
  for (std::uint32_t code = first; code < end(); ++code) {
    if (!is_allowed(code)) continue;
    if (at(code) <= number && (below == unknown || at(code) > at(below))) below = code;
    if (at(code) > number && (above == unknown || at(code) < at(above))) above = code;
  }
  return below == unknown || (above != unknown && at(above) - number < number - at(below)) ? above : below;
}

void Levels::commit() {
  std::vector<std::uint32_t> most_uses(values_.size() - committed_values_);
  for (std::size_t id = committed_texts_; id < spellings_.size(); ++id) {
    const auto [code, uses] = spellings_[id];
    if (code < first + committed_values_ || !is_string(value(code))) continue;
    std::uint32_t& most = most_uses[code - first - committed_values_];
    const std::string_view spelling = unicode::trim(texts_[id]);
    // The tie-break keeps the choice independent of row order.
    if (most > 0 && (uses > most || (uses == most && is_plainer(spelling, value(code).string))))
      values_[code - first] = spelling;
    most = std::max(most, uses);
  }
  committed_values_ = values_.size();
  committed_keys_ = keys_.size();
  committed_texts_ = texts_.size();
}

void Levels::roll_back() {
  values_.resize(committed_values_);
  keys_.truncate(committed_keys_);
  key_codes_.resize(committed_keys_);
  texts_.truncate(committed_texts_);
  spellings_.resize(committed_texts_);
  counting_ = std::min(counting_, static_cast<std::uint32_t>(committed_values_));
  whole_codes_.clear();
  boolean_codes_.fill(unknown);
}

std::vector<Levels::Spellings> Levels::merged_spellings() const {
  std::vector<Spellings> groups(values_.size());
  for (std::size_t id = 0; id < spellings_.size(); ++id) {
    const std::uint32_t code = spellings_[id].code;
    const std::string_view spelling = unicode::trim(texts_[id]);
    if (code < first || !is_string(value(code)) || spelling == value(code).string) continue;
    add_once(groups[code - first], value(code).string);
    add_once(groups[code - first], spelling);
  }
  std::erase_if(groups, [](const Spellings& group) { return group.empty(); });
  return groups;
}

Levels::Spellings Levels::missing_spellings() const {
  Spellings markers;
  for (std::size_t id = 0; id < spellings_.size(); ++id) {
    const std::string_view spelling = unicode::trim(texts_[id]);
    if (spellings_[id].code == missing && !spelling.empty()) add_once(markers, spelling);
  }
  return markers;
}

bool label_precedes(const Label& left, const Label& right) {
  if (left.kind != right.kind) return left.kind < right.kind;
  return is_string(left) ? left.string < right.string : left.number < right.number;
}

}  // namespace bayeskit
