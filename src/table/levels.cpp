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

Value with(Value list, std::string_view spelling) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list.at(i).string() == spelling) return list;
  }
  return list.push(spelling);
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

std::uint32_t Levels::code_of_key(std::string_view key, const Value& value, bool learn) {
  if (const std::uint32_t id = keys_.find(key); id != Dictionary::absent) return key_codes_[id];
  if (!learn) {
    ++misses_;
    return unknown;
  }
  const auto code = static_cast<std::uint32_t>(end());
  if (counting_ == values_.size() && value.is_number() && value.number() == counting_) ++counting_;
  values_.push_back(value);
  alias(key, code);
  return code;
}

std::uint32_t Levels::declare(const Value& value, const Reading& reading) {
  return code_of_key(value.is_string() ? key_of(unicode::trim(value.string()), reading) : value.spelled(), value, true);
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
    if (known != Dictionary::absent && !value(key_codes_[known]).is_string()) key = truth;
  }
  const std::uint32_t id = keys_.find(key);
  // A marker such as NA is a value only where it was declared as one, in that very spelling.
  const bool is_missing =
      reading.is_missing(trimmed) && (id == Dictionary::absent || value(key_codes_[id]).string() != trimmed);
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
  const Value value = to_value(cell);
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

bool Levels::are_numbers() const { return std::ranges::all_of(values_, &Value::is_number); }

std::uint32_t Levels::nearest(double number, const std::function<bool(std::uint32_t)>& is_allowed) const {
  std::uint32_t below = unknown;
  std::uint32_t above = unknown;
  const auto at = [&](std::uint32_t code) { return value(code).number(); };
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
    if (code < first + committed_values_ || !value(code).is_string()) continue;
    std::uint32_t& most = most_uses[code - first - committed_values_];
    const std::string_view spelling = unicode::trim(texts_[id]);
    // The tie-break keeps the choice independent of row order.
    if (most > 0 && (uses > most || (uses == most && is_plainer(spelling, value(code).string()))))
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

std::vector<Value> Levels::merged_spellings() const {
  std::vector<Value> groups(values_.size());
  for (std::size_t id = 0; id < spellings_.size(); ++id) {
    const std::uint32_t code = spellings_[id].code;
    const std::string_view spelling = unicode::trim(texts_[id]);
    if (code < first || !value(code).is_string() || spelling == value(code).string()) continue;
    Value& group = groups[code - first];
    group = with(group.is_null() ? Value::list({value(code)}) : group, spelling);
  }
  std::erase_if(groups, [](const Value& group) { return group.is_null(); });
  return groups;
}

Value Levels::missing_spellings() const {
  Value markers = Value::list();
  for (std::size_t id = 0; id < spellings_.size(); ++id) {
    const std::string_view spelling = unicode::trim(texts_[id]);
    if (spellings_[id].code == missing && !spelling.empty()) markers = with(markers, spelling);
  }
  return markers;
}

bool label_precedes(const Value& left, const Value& right) {
  if (left.kind() != right.kind()) return left.kind() < right.kind();
  return left.is_string() ? left.string() < right.string() : left.number() < right.number();
}

const Value& checked_label(const Input& input) {
  const Value& value = input.value();
  if (!value.is_string() && !value.is_boolean() && !(value.is_number() && std::isfinite(value.number()))) {
    input.reject({"a string, a finite number or a boolean", "字符串、有限的数或布尔值"});
  }
  return value;
}

}  // namespace bayeskit
