#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace bayeskit {

// Sorts by a number that is never NaN, in time that grows only as the items do. Items that tie keep their order.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, Key number_of) {
  // Flipping the sign bit, and the other bits of a negative number, gives whole numbers in the same order.
  const auto digit = [&](const Item& item, unsigned shift) {
    const auto bits = std::bit_cast<std::int64_t>(number_of(item));
    return static_cast<std::uint8_t>((bits ^ (bits >> 63 | INT64_MIN)) >> shift);
  };
  std::vector<Item> moved(items.size());
  for (unsigned shift = 0; shift < 64; shift += 8) {
    std::array<std::uint32_t, 256> places{};
    for (const Item& item : items) ++places[digit(item, shift)];
    std::uint32_t total = 0;
    for (std::uint32_t& place : places) total += std::exchange(place, total);
    for (const Item& item : items) moved[places[digit(item, shift)]++] = item;
    items.swap(moved);
  }
}

}  // namespace bayeskit
