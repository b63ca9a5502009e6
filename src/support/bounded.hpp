#pragma once

#include <cstddef>
#include <cstdint>

#include "support/place.hpp"

// Numbers whose type holds their range, so that a struct of options is checked as it is built, in C++ or from
// JavaScript. Each converts to the plain number.
namespace bayeskit {

enum class Bound : std::uint8_t { finite, non_negative, positive, probability };

// Both give the number back, or fail with "invalid-option".
double within(Bound bound, double number, const Place& place = "An option");
std::size_t whole_within(std::size_t least, std::size_t most, double number, const Place& place = "An option");

template <Bound Limit>
struct Bounded {
  double value = 1;

  Bounded() = default;
  Bounded(double number) : value(within(Limit, number)) {}
  operator double() const { return value; }
};

using NonNegative = Bounded<Bound::non_negative>;
using Positive = Bounded<Bound::positive>;
using Probability = Bounded<Bound::probability>;

template <std::size_t Least, std::size_t Most>
struct Whole {
  std::size_t value = Least;

  Whole() = default;
  Whole(std::int64_t number) : value(whole_within(Least, Most, static_cast<double>(number))) {}
  operator std::size_t() const { return value; }
};

}  // namespace bayeskit
