#include "table/units.hpp"

#include <algorithm>
#include <vector>

#include "support/dictionary.hpp"
#include "support/normalise.hpp"
#include "support/unicode.hpp"
#include "table/reading.hpp"

namespace bayeskit {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t longest_unit = 12;  // in bytes

constexpr std::string_view currencies =
    "|$|€|£|¥|₹|₩|₽|₺|₪|₫|₱|฿|us$|r$|a$|c$|s$|hk$|nt$|nz$|rs|rp|rm|kr|zł|元|円|usd|eur|gbp|jpy|cny|rmb|chf|cad|aud|nzd|"
    "inr|krw|hkd|twd|sgd|sek|nok|dkk|pln|czk|huf|rub|brl|mxn|zar|aed|sar|thb|idr|myr|vnd|";
constexpr std::string_view multipliers = "|k|m|mn|bn|千|万|亿|万元|亿元|";
// Any short suffix is a unit if a column agrees on it. Only these show that a column which disagrees holds
// measurements, where 12A and 14C are seats.
constexpr std::string_view familiar_units =
    "|mg|g|kg|t|lb|lbs|oz|mm|cm|km|in|ft|mi|ml|l|ms|s|min|h|hr|kb|mb|gb|tb|°c|°f|℃|℉|mph|km/h|克|斤|公斤|千克|米|厘米|";

std::string unit_key(std::string_view unit) {
  std::string key = loose_key(unit);
  if (key.starts_with("￥")) key.replace(0, std::string_view("￥").size(), "¥");
  return key;
}

bool is_among(std::string_view unit, std::string_view list) { return list.contains('|' + unit_key(unit) + '|'); }

bool is_familiar(std::string_view unit) {
  return is_currency(unit) || multiplies(unit) || is_among(unit, familiar_units);
}

}  // namespace

std::optional<Measurement> split_unit(std::string_view text) {
  if (text.find_first_of(digits) == std::string_view::npos) return std::nullopt;
  const std::string shown = unicode::without_invisibles(text);
  text = shown;
  std::string sign;
  if (text.starts_with('(') && text.ends_with(')')) {
    sign = "-";
    text = text.substr(1, text.size() - 2);
  }
  std::size_t first = text.find_first_of(digits);
  const std::size_t end = text.find_last_of(digits) + 1;
  // The point of $.50 is the number's, and that of Rs.50 is not.
  if (first > 0 && text[first - 1] == '.' && (first == 1 || text[first - 2] < 'A' || text[first - 2] > 'z')) --first;
  std::string before(text.substr(0, first));
  for (const std::string_view mark : {"-", "−", "+"}) {
    const std::size_t at = before.find(mark);
    // A hyphen after letters, as in USD-12, joins the parts of a code.
    if (at == std::string::npos || (at > 0 && before[at - 1] >= 'A' && before[at - 1] <= 'z')) continue;
    before.erase(at, mark.size());
    sign += mark;
  }
  const std::string_view prefix = unicode::trim(before);
  const std::string_view suffix = unicode::trim(text.substr(end));
  if (prefix.size() > longest_unit || suffix.size() > longest_unit || suffix.contains(' ')) return std::nullopt;
  if (prefix.empty() ? suffix.empty() : !is_among(prefix, currencies)) return std::nullopt;
  Measurement measurement{sign += text.substr(first, end - first), std::string(prefix) += suffix};
  if (!read_number(measurement.number, DecimalMark::unknown)) return std::nullopt;
  return measurement;
}

bool is_same_unit(std::string_view one, std::string_view other) {
  return one == other || unit_key(one) == unit_key(other);
}

bool is_currency(std::string_view unit) { return !unit.empty() && is_among(unit, currencies); }

bool multiplies(std::string_view unit) {
  for (std::size_t prefix = 0; prefix < unit.size(); ++prefix) {
    if (is_among(unit.substr(prefix), multipliers) && (prefix == 0 || is_currency(unit.substr(0, prefix)))) return true;
  }
  return false;
}

std::string shared_unit(std::span<const std::string_view> cells, std::size_t plain) {
  struct Use {
    std::string unit;
    std::size_t cells;
  };
  Dictionary keys;
  std::vector<Use> uses;
  std::size_t others = 0;
  for (const std::string_view cell : cells) {
    const auto measurement = split_unit(cell);
    if (!measurement) {
      if (5 * ++others > cells.size() + plain) return {};
      continue;
    }
    const std::uint32_t id = keys.intern(unit_key(measurement->unit));
    if (id == uses.size()) uses.push_back({measurement->unit, 0});
    ++uses[id].cells;
  }
  if (uses.empty()) return {};
  const std::size_t measured = cells.size() - others;
  const Use& commonest = *std::ranges::max_element(uses, {}, &Use::cells);
  const bool are_familiar = std::ranges::all_of(uses, is_familiar, &Use::unit);
  return are_familiar || (measured >= plain && 5 * commonest.cells >= 4 * measured) ? commonest.unit : std::string();
}

}  // namespace bayeskit
