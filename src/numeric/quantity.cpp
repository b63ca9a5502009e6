#include "numeric/quantity.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

#include "support/limits.hpp"
#include "support/parse_double.hpp"

namespace bayeskit {

// The only file that sees Boost.Multiprecision, which is slow to compile.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Quantity::Big {
  Integer numerator;
  Integer denominator;
};

namespace {

constexpr auto most_bits = static_cast<int>(limits::exact_digits * 3322 / 1000);

int bits_of(const Integer& whole) {
  return whole.is_zero() ? 0 : static_cast<int>(whole.sign() < 0 ? msb(-whole) : msb(whole)) + 1;
}

// |numerator / denominator| as digits × 2^exponent, with the digits correctly rounded.
std::pair<double, int> scientific(Integer numerator, Integer denominator) {
  const int exponent = bits_of(numerator) - bits_of(denominator) - 62;
  numerator = abs(numerator);
  (exponent < 0 ? numerator : denominator) <<= static_cast<unsigned>(std::abs(exponent));
  Integer quotient;
  Integer remainder;
  divide_qr(numerator, denominator, quotient, remainder);
  // The last bit records a remainder, so that a near tie rounds the right way.
  return {static_cast<double>(quotient.convert_to<std::uint64_t>() | (remainder.is_zero() ? 0U : 1U)), exponent};
}

}  // namespace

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

Quantity Quantity::ratio(std::int64_t numerator, std::int64_t denominator) {
  if (denominator == 0) return approximate(static_cast<double>(numerator) / 0.0);
  if (denominator != 1) {
    const std::int64_t common = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    numerator /= common;
    denominator /= common;
  }
  if (std::abs(numerator) > INT32_MAX || denominator > INT32_MAX) return from({numerator, denominator});
  Quantity result;
  result.numerator_ = static_cast<std::int32_t>(numerator);
  result.denominator_ = static_cast<std::int32_t>(denominator);
  result.value_ = static_cast<double>(numerator) / static_cast<double>(denominator);
  return result;
}

Quantity Quantity::from(Big fraction) {
  auto& [numerator, denominator] = fraction;
  const Integer common = gcd(numerator, denominator) * denominator.sign();
  if (common != 1) {
    numerator /= common;
    denominator /= common;
  }
  const int bits = std::max(bits_of(numerator), bits_of(denominator));
  if (bits <= 31) return ratio(numerator.convert_to<std::int64_t>(), denominator.convert_to<std::int64_t>());
  const auto [digits, exponent] = scientific(numerator, denominator);
  Quantity result = approximate(std::ldexp(digits, exponent) * numerator.sign());
  if (bits <= most_bits) result.big_ = std::make_shared<const Big>(std::move(fraction));
  return result;
}

Quantity::Big Quantity::widened() const { return big_ ? *big_ : Big{numerator_, denominator_}; }

Quantity Quantity::decimal(double number) {
  if (std::abs(number) < 0x1p53 && number == std::trunc(number)) return static_cast<std::int64_t>(number);
  for (std::int64_t scale = 10; scale <= 1'000'000'000; scale *= 10) {
    const double digits = std::round(number * static_cast<double>(scale));
    if (!(std::abs(digits) < 1e15)) break;
    if (digits / static_cast<double>(scale) == number) return ratio(static_cast<std::int64_t>(digits), scale);
  }
  const std::string text = format_number(number, 15);
  return parse_double(text) == number ? *parse(text) : approximate(number);
}

std::optional<Quantity> Quantity::parse(std::string_view text) {
  if (const auto slash = text.find('/'); slash != std::string_view::npos) {
    if (text.rfind('/') != slash) return std::nullopt;
    const auto above = parse(text.substr(0, slash));
    const auto below = parse(text.substr(slash + 1));
    if (!above || !below || below->sign() == 0) return std::nullopt;
    return *above / *below;
  }
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto mark = text.find_first_of("eE");
  const auto exponent = mark == std::string_view::npos ? 0.0 : parse_double(text.substr(mark + 1));
  if (!exponent || *exponent != std::trunc(*exponent)) return std::nullopt;
  const std::string_view digits = text.substr(0, mark);
  const auto point = digits.find('.');
  if (digits.empty() || digits == "." || digits.find_first_not_of("0123456789.") != std::string_view::npos ||
      digits.rfind('.') != point) {
    return std::nullopt;
  }
  const double scale =
      *exponent - (point == std::string_view::npos ? 0 : static_cast<double>(digits.size() - point - 1));
  if (digits.size() > limits::exact_digits + 2 || std::abs(scale) > limits::exact_digits) {
    const auto rounded = parse_double(text);
    return rounded ? std::optional(approximate(negative ? -*rounded : *rounded)) : std::nullopt;
  }
  Big fraction{0, 1};
  for (const char digit : digits) {
    if (digit != '.') fraction.numerator = fraction.numerator * 10 + (digit - '0');
  }
  (scale < 0 ? fraction.denominator : fraction.numerator) *= pow(Integer(10), static_cast<unsigned>(std::abs(scale)));
  if (negative) fraction.numerator = -fraction.numerator;
  return from(std::move(fraction));
}

bool Quantity::is_integer() const { return big_ ? big_->denominator == 1 : denominator_ == 1; }

int Quantity::sign() const { return big_ ? big_->numerator.sign() : (value_ > 0 ? 1 : 0) - (value_ < 0 ? 1 : 0); }

Quantity Quantity::numerator() const {
  if (big_) return from({big_->numerator, 1});
  return is_small() ? numerator_ : *this;
}

Quantity Quantity::denominator() const {
  if (big_) return from({big_->denominator, 1});
  return is_small() ? denominator_ : 1;
}

std::string Quantity::text() const {
  if (!is_exact()) return format_number(value_);
  std::string above = big_ ? big_->numerator.str() : std::to_string(numerator_);
  if (is_integer()) return above;
  return above + '/' + (big_ ? big_->denominator.str() : std::to_string(denominator_));
}

Quantity operator+(const Quantity& left, const Quantity& right) {
  if (left.is_small() && right.is_small()) {
    return Quantity::ratio(
        std::int64_t{left.numerator_} * right.denominator_ + std::int64_t{right.numerator_} * left.denominator_,
        std::int64_t{left.denominator_} * right.denominator_);
  }
  if (!left.is_exact() || !right.is_exact()) return Quantity::approximate(left.value_ + right.value_);
  const auto [a, b] = left.widened();
  const auto [c, d] = right.widened();
  return Quantity::from({a * d + c * b, b * d});
}

Quantity operator*(const Quantity& left, const Quantity& right) {
  if (left.is_small() && right.is_small()) {
    return Quantity::ratio(std::int64_t{left.numerator_} * right.numerator_,
                           std::int64_t{left.denominator_} * right.denominator_);
  }
  if (!left.is_exact() || !right.is_exact()) {
    const Quantity& other = left.is_exact() ? left : right;
    const double product = left.value_ * right.value_;
    // An exact zero wipes out an irrational factor.
    return other.is_exact() && other.sign() == 0 && product == 0 ? Quantity() : Quantity::approximate(product);
  }
  const auto [a, b] = left.widened();
  const auto [c, d] = right.widened();
  return Quantity::from({a * c, b * d});
}

Quantity operator/(const Quantity& left, const Quantity& right) {
  if (left.is_small() && left.numerator_ == 0 && right.sign() != 0) return 0;
  if (!left.is_exact() || !right.is_exact() || right.sign() == 0)
    return Quantity::approximate(left.value_ / right.value_);
  if (right.is_small()) return left * Quantity::ratio(right.denominator_, right.numerator_);
  const auto [a, b] = left.widened();
  return Quantity::from({a * right.big_->denominator, b * right.big_->numerator});
}

Quantity operator-(const Quantity& number) { return number * -1; }
Quantity operator-(const Quantity& left, const Quantity& right) { return left + -right; }
Quantity& Quantity::operator+=(const Quantity& other) { return *this = *this + other; }
Quantity& Quantity::operator-=(const Quantity& other) { return *this = *this - other; }
Quantity& Quantity::operator*=(const Quantity& other) { return *this = *this * other; }
Quantity& Quantity::operator/=(const Quantity& other) { return *this = *this / other; }

std::partial_ordering operator<=>(const Quantity& left, const Quantity& right) {
  // Rounding keeps order, so different doubles settle it.
  if (left.value_ != right.value_ || !left.is_exact() || !right.is_exact()) return left.value_ <=> right.value_;
  if (left.is_small() && right.is_small())
    return std::int64_t{left.numerator_} * right.denominator_ <=> std::int64_t{right.numerator_} * left.denominator_;
  const auto [a, b] = left.widened();
  const auto [c, d] = right.widened();
  return (a * d).compare(c * b) <=> 0;
}

bool operator==(const Quantity& left, const Quantity& right) { return std::is_eq(left <=> right); }

Quantity floor(const Quantity& number) {
  if (!number.is_exact()) return Quantity::decimal(std::floor(number.value_));
  const auto [above, below] = number.widened();
  return Quantity::from({(above.sign() < 0 ? above - below + 1 : above) / below, 1});
}

Quantity log(const Quantity& number) {
  if (number.is_small() && number.value_ == 1) return 0;
  if (!number.big_ || number.sign() <= 0 || std::isnormal(number.value_)) {
    return Quantity::approximate(std::log(number.value_));
  }
  const auto [digits, exponent] = scientific(number.big_->numerator, number.big_->denominator);
  return Quantity::approximate(std::log(digits) + exponent * std::numbers::ln2);
}

Quantity abs(const Quantity& number) { return number.sign() < 0 ? -number : number; }

Quantity exp(const Quantity& number) {
  return number.is_exact() && number.sign() == 0 ? 1 : Quantity::approximate(std::exp(number.value()));
}

Quantity sqrt(const Quantity& number) {
  if (number.is_exact() && number.sign() >= 0) {
    const auto whole_root = [](const Quantity& whole) {
      return Quantity::decimal(std::round(std::sqrt(whole.value())));
    };
    Quantity root = whole_root(number.numerator()) / whole_root(number.denominator());
    if (root.is_exact() && root * root == number) return root;
  }
  return Quantity::approximate(std::sqrt(number.value()));
}

Quantity pow(const Quantity& base, const Quantity& exponent) {
  const double rounded = std::pow(base.value(), exponent.value());
  if (exponent.is_exact() && exponent.sign() == 0) return 1;
  if (!base.is_exact() || !exponent.is_integer() || std::abs(exponent.value()) > 1e15)
    return Quantity::approximate(rounded);
  Quantity result = 1;
  Quantity square = exponent.sign() < 0 ? 1 / base : base;
  for (auto rest = static_cast<std::uint64_t>(std::abs(exponent.value())); rest > 0; rest >>= 1U) {
    if ((rest & 1U) != 0) result *= square;
    if (!square.is_exact() || !result.is_exact()) return Quantity::approximate(rounded);
    if (rest > 1) square *= square;
  }
  return result;
}

Value to_value(const Quantity& quantity) {
  return Value::object(
      {{"value", quantity.value()}, {"exact", quantity.is_exact() ? Value(quantity.text()) : Value()}});
}

}  // namespace bayeskit
