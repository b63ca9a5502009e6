#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "support/value.hpp"

namespace bayeskit {

// A number shown to a person: a double, and the exact rational for as long as the arithmetic keeps one. Exactness is
// lost to an irrational function, a division by zero, or more than limits::exact_digits digits.
class Quantity {
 public:
  Quantity();
  template <std::integral Integer>
  Quantity(Integer whole) : Quantity(ratio(static_cast<std::int64_t>(whole), 1)) {}
  Quantity(double) = delete;  // say which is meant: `decimal` or `approximate`

  Quantity(const Quantity&);
  Quantity(Quantity&&) noexcept;
  Quantity& operator=(const Quantity&);
  Quantity& operator=(Quantity&&) noexcept;
  ~Quantity();

  static Quantity ratio(std::int64_t numerator, std::int64_t denominator);
  // A number as someone typed it: 0.697 is 697/1000. One that needs over 15 digits was computed, and is approximate.
  static Quantity decimal(double number);
  static Quantity approximate(double number);
  // Reads plain ASCII exactly: "-3", "0.697", "6.2e-9", "16/25".
  static std::optional<Quantity> parse(std::string_view text);

  [[nodiscard]] double value() const { return value_; }
  [[nodiscard]] bool is_exact() const { return denominator_ != 0 || big_ != nullptr; }
  [[nodiscard]] bool is_integer() const;  // exactly
  [[nodiscard]] int sign() const;

  // In lowest terms. An approximate number is its own numerator, over 1.
  [[nodiscard]] Quantity numerator() const;
  [[nodiscard]] Quantity denominator() const;
  // "16/25" or "3" when exact, and otherwise the shortest decimal.
  [[nodiscard]] std::string text() const;

  friend Quantity operator+(const Quantity& left, const Quantity& right);
  friend Quantity operator*(const Quantity& left, const Quantity& right);
  friend Quantity operator-(const Quantity& left, const Quantity& right);
  friend Quantity operator/(const Quantity& left, const Quantity& right);
  friend Quantity operator-(const Quantity& number);
  Quantity& operator+=(const Quantity& other);
  Quantity& operator-=(const Quantity& other);
  Quantity& operator*=(const Quantity& other);
  Quantity& operator/=(const Quantity& other);

  // Exact between exact numbers, and by value otherwise.
  friend std::partial_ordering operator<=>(const Quantity& left, const Quantity& right);
  friend bool operator==(const Quantity& left, const Quantity& right);

  friend Quantity floor(const Quantity& number);
  friend Quantity log(const Quantity& number);  // right even where an exact value underflows a double

 private:
  struct Big;
  static Quantity from(Big fraction);
  [[nodiscard]] Big widened() const;
  [[nodiscard]] bool is_small() const { return denominator_ != 0; }

  double value_ = 0;
  // Textbook fractions fit here, which spares them an allocation. The denominator is 0 when they do not.
  std::int32_t numerator_ = 0;
  std::int32_t denominator_ = 1;
  std::shared_ptr<const Big> big_;
};

Quantity abs(const Quantity& number);
Quantity exp(const Quantity& number);
Quantity sqrt(const Quantity& number);                         // exact for the square of a small fraction
Quantity pow(const Quantity& base, const Quantity& exponent);  // exact for a whole exponent

// { value, exact }
Value to_value(const Quantity& quantity);

// What a formula is written over: double for speed, Quantity for the worked solution.
template <class Type>
concept Number = std::same_as<Type, double> || std::same_as<Type, Quantity>;

inline double value_of(double number) { return number; }
inline double value_of(const Quantity& number) { return number.value(); }

template <Number N>
N as(const Quantity& number) {
  if constexpr (std::is_same_v<N, double>) {
    return number.value();
  } else {
    return number;
  }
}

// A computed number, as either type.
template <Number N>
N inexact(double number) {
  return as<N>(Quantity::approximate(number));
}

}  // namespace bayeskit
