// Takes the place of numeric/quantity.cpp, whose long fractions serve only explanations. Here no quantity is exact.
#include <cmath>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "numeric/quantity.hpp"
#include "support/parse_double.hpp"

namespace bayeskit {

Quantity::Quantity() = default;
Quantity::Quantity(const Quantity&) = default;
Quantity::Quantity(Quantity&&) noexcept = default;
Quantity& Quantity::operator=(const Quantity&) = default;
Quantity& Quantity::operator=(Quantity&&) noexcept = default;
Quantity::~Quantity() = default;

Quantity Quantity::approximate(double number) {
  Quantity result;
  result.value_ = number;
  result.denominator_ = 0;
  return result;
}

Quantity Quantity::decimal(double number) { return approximate(number); }
Quantity Quantity::ratio(std::int64_t numerator, std::int64_t denominator) {
  return approximate(static_cast<double>(numerator) / static_cast<double>(denominator));
}

std::optional<Quantity> Quantity::parse(std::string_view text) {
  const auto slash = text.find('/');
  const auto above = parse_double(text.substr(0, slash));
  const auto below = slash == std::string_view::npos ? 1.0 : parse_double(text.substr(slash + 1));
  if (!above || !below || *below == 0) return std::nullopt;
  return approximate(*above / *below);
}

bool Quantity::is_integer() const { return value_ == std::trunc(value_); }
int Quantity::sign() const { return (value_ > 0 ? 1 : 0) - (value_ < 0 ? 1 : 0); }
Quantity Quantity::numerator() const { return *this; }
Quantity Quantity::denominator() const { return 1; }
std::string Quantity::text() const { return format_number(value_); }
Value to_value(const Quantity& quantity) { return quantity.value(); }

Quantity operator+(const Quantity& left, const Quantity& right) {
  return Quantity::approximate(left.value_ + right.value_);
}
Quantity operator-(const Quantity& left, const Quantity& right) {
  return Quantity::approximate(left.value_ - right.value_);
}
Quantity operator*(const Quantity& left, const Quantity& right) {
  return Quantity::approximate(left.value_ * right.value_);
}
Quantity operator/(const Quantity& left, const Quantity& right) {
  return Quantity::approximate(left.value_ / right.value_);
}
Quantity operator-(const Quantity& number) { return Quantity::approximate(-number.value_); }
Quantity& Quantity::operator+=(const Quantity& other) { return *this = *this + other; }
Quantity& Quantity::operator-=(const Quantity& other) { return *this = *this - other; }
Quantity& Quantity::operator*=(const Quantity& other) { return *this = *this * other; }
Quantity& Quantity::operator/=(const Quantity& other) { return *this = *this / other; }
std::partial_ordering operator<=>(const Quantity& left, const Quantity& right) { return left.value_ <=> right.value_; }
bool operator==(const Quantity& left, const Quantity& right) { return left.value_ == right.value_; }

Quantity floor(const Quantity& number) { return Quantity::approximate(std::floor(number.value_)); }
Quantity log(const Quantity& number) { return Quantity::approximate(std::log(number.value_)); }
Quantity abs(const Quantity& number) { return Quantity::approximate(std::abs(number.value())); }
Quantity exp(const Quantity& number) { return Quantity::approximate(std::exp(number.value())); }
Quantity sqrt(const Quantity& number) { return Quantity::approximate(std::sqrt(number.value())); }
Quantity pow(const Quantity& base, const Quantity& exponent) {
  return Quantity::approximate(std::pow(base.value(), exponent.value()));
}

}  // namespace bayeskit
