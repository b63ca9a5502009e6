#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "convert/type.hpp"
#include "numeric/given.hpp"
#include "table/number_reader.hpp"

namespace bayeskit::convert {

// A type that crosses whole. Specialise this with `kinds` and a `read` to take one in. It goes out through the
// specialisation's `write`, or else through Value's constructors, which find any `to_value`.
template <class Item>
struct Leaf {
  static constexpr std::uint8_t kinds = anything;
};

#define BAYESKIT_LEAF(Item, of_kinds, expression)               \
  template <>                                                   \
  struct Leaf<Item> {                                           \
    static constexpr std::uint8_t kinds = of_kinds;             \
    static Item read(const Input& input) { return expression; } \
  }

BAYESKIT_LEAF(bool, booleans, input.boolean());
BAYESKIT_LEAF(double, numbers, input.number());
BAYESKIT_LEAF(std::string, strings, input.string());
BAYESKIT_LEAF(std::vector<double>, arrays, input.numbers());
BAYESKIT_LEAF(Quantity, anything, read_quantity(input));
BAYESKIT_LEAF(Value, anything, input.value());

template <>
struct Leaf<Text> {
  static constexpr std::uint8_t kinds = strings;
};

template <>
struct Leaf<Label> {
  static constexpr std::uint8_t kinds = booleans | numbers | strings;
  static Label read(const Input& input) {
    Label label = input.value().is_number() ? input.number() : label_of(input.value());
    if (label.is_missing()) input.reject({"a string, a number or a boolean", "字符串、数或布尔值"});
    return label;
  }
};

template <std::integral Integer>
struct Leaf<Integer> {
  static constexpr std::uint8_t kinds = numbers;
  static Integer read(const Input& input)
    requires std::unsigned_integral<Integer>
  {
    return static_cast<Integer>(
        input.integer(0, std::min<std::uint64_t>(std::numeric_limits<Integer>::max(), UINT32_MAX)));
  }
};

template <std::size_t Least, std::size_t Most>
struct Leaf<Whole<Least, Most>> {
  static constexpr std::uint8_t kinds = numbers;
  static Whole<Least, Most> read(const Input& input) { return static_cast<std::int64_t>(input.integer(Least, Most)); }
  static Value write(Whole<Least, Most> number) { return number.value; }
};

template <Bound Limit>
struct Leaf<Bounded<Limit>> {
  static constexpr std::uint8_t kinds = numbers;
  static Bounded<Limit> read(const Input& input) { return within(Limit, input.number(), input.path()); }
  static Value write(Bounded<Limit> number) { return number.value; }
};

template <Bound Limit>
struct Leaf<Given<Limit>> {
  static constexpr std::uint8_t kinds = numbers | strings;
  static Given<Limit> read(const Input& input) {
    return within(Limit, read_quantity(input), input.path(), label_of(input.value()));
  }
  // In a form that reads back as the same number.
  static Value write(const Quantity& number) {
    const Quantity decimal = Quantity::decimal(number.value());
    return !number.is_exact() || (decimal.is_exact() && decimal == number) ? Value(number.value()) : number.text();
  }
};

}  // namespace bayeskit::convert
