#include "homework/sheet/figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bayeskit::homework {
namespace {

// How far two routes through floating point may drift apart.
constexpr double drift = 1e-11;

bool agrees(double left, double right, double relative) {
  return std::isfinite(right) && right != 0 && std::abs(left - right) <= relative * std::abs(right);
}

// The power of ten of the first digit.
int magnitude(double log) { return static_cast<int>(std::floor(log / std::numbers::ln10 + 1e-12)); }

std::string spell(bool negative, double mantissa, int power, bool is_exact) {
  std::string digits = format_number(std::floor(mantissa * 1000 + 0.5));
  if (digits.size() > 4) ++power;
  digits.resize(4);
  const bool is_plain = power >= -4 && power < 4;
  if (is_plain && power < 0) digits.insert(0, static_cast<std::size_t>(-power), '0');
  digits.insert(is_plain && power > 0 ? static_cast<std::size_t>(power) + 1 : 1, ".");
  if (is_exact) digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return (negative ? "-" : "") + digits + (is_plain ? "" : 'e' + format_number(power));
}

}  // namespace

Match compare(const Written& written, const Quantity& value, bool one_digit) {
  const Quantity& typed = written.value;
  const bool is_exact = typed.is_exact() && value.is_exact();
  if (value.sign() == 0 && !value.is_exact()) return Match::none;  // an underflow, which is not 0
  if (typed == value) return Match::exact;
  if (!is_exact && agrees(typed.value(), value.value(), drift)) return Match::exact;
  if (!written.unit || typed.sign() != value.sign()) return Match::none;
  // A double printed in full is only good to its last few digits.
  if (written.digits > 14 && agrees(typed.value(), value.value(), 1e-14)) return Match::rounded;
  // Most comparisons are with something far off, and need no fractions.
  if (std::abs(typed.value() - value.value()) > 2 * written.unit->value()) return Match::none;

  // How many of the last digit were dropped. A double that lands on a boundary is taken to be on it.
  Quantity dropped = (abs(value) - abs(typed)) / *written.unit;
  if (!is_exact && std::abs(dropped.value() * 2 - std::round(dropped.value() * 2)) < 1e-9) {
    dropped = Quantity::decimal(std::round(dropped.value() * 2)) / 2;
  }
  const bool is_rounded = abs(dropped) * 2 <= 1;
  // Nobody truncates to a whole number: 14 for 14.67 is another answer.
  if (!is_rounded && !(dropped > 0 && dropped < 1 && *written.unit != 1)) return Match::none;
  if (written.digits < 2 && !(one_digit && is_rounded)) return Match::too_few_digits;
  return is_rounded ? Match::rounded : Match::truncated;
}

Match compare_by_log(Written written, double log, bool one_digit) {
  const int power = magnitude(log);
  const Quantity scale = pow(Quantity(10), -power);
  written.value *= scale;
  if (written.unit) *written.unit *= scale;
  return compare(written, Quantity::approximate(std::exp(log - power * std::numbers::ln10)), one_digit);
}

double Precision::shorten(double number) const {
  if (digits == 0 || !std::isnormal(number)) return number;
  const int first = magnitude(std::log(std::abs(number)));
  const double scale = std::pow(10.0, counts_places ? std::max<int>(digits, 1 - first) : digits - 1 - first);
  // The nudge keeps 0.285, which is stored a little low, on its boundary.
  return std::copysign(std::floor(std::abs(number) * scale + (truncates ? 0 : 0.5) + 1e-9) / scale, number);
}

bool is_short(const Quantity& number) {
  return number.is_exact() && std::abs(number.numerator().value()) < 1e12 && number.denominator().value() < 1e12;
}

std::string decimal_text(const Quantity& number) {
  if (number.sign() == 0) return "0";
  if (!number.is_exact() && std::isinf(number.value())) return number.sign() < 0 ? "-∞" : "∞";
  const int power = magnitude(log(abs(number)).value());
  const Quantity mantissa = abs(number) / pow(Quantity(10), power);
  // Rounding the exact value first settles ties that its double would get wrong.
  const Quantity digits = floor(mantissa * 1000 + Quantity::ratio(1, 2));
  return spell(number.sign() < 0, digits.value() / 1000, power, (mantissa * 1000).is_integer());
}

std::string decimal_text_by_log(double log) {
  const double power = std::max(std::floor(log / std::numbers::ln10), -1e9);
  return spell(false, std::max(1.0, std::exp(log - power * std::numbers::ln10)), static_cast<int>(power), false);
}

}  // namespace bayeskit::homework
