#include "classifier/learn/few_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace bayeskit {

std::size_t FewValues::position(double value, std::size_t classes) {
  const auto found = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
  if (found == most_values) {
    *this = {.is_kept = false};
    return 0;
  }
  counts.grow(found + 1, classes);
  if (found == values.size()) values.push_back(value);
  return found;
}

void FewValues::add(const NumberMatrix& matrix, std::size_t column, const Membership& membership) {
  if (!is_kept) return;
  struct Place {
    double value = NAN;
    std::size_t position = 0;
  };
  std::array<Place, 64> recent;  // by a hash of the value
  const std::size_t classes = membership.by_class.size();
  for (std::size_t c = 0; c < classes; ++c) {
    for (const auto [row, weight] : membership.by_class[c]) {
      const double value = matrix.at(row, column);
      Place& place = recent[std::bit_cast<std::uint64_t>(value) * 0x9E3779B97F4A7C15U >> 58U];
      if (place.value != value) [[unlikely]] {
        if (std::isnan(value)) continue;
        place = {value, position(value, classes)};
        if (!is_kept) return;
      }
      counts.row(place.position)[c] += weight;
    }
  }
}

bool FewValues::add(const FewValues& other, double sign) {
  if (!other.is_kept) *this = {.is_kept = false};
  bool is_held = true;
  for (std::size_t i = 0; is_kept && i < other.values.size(); ++i) {
    for (std::size_t c = 0; is_kept && c < other.counts.stride(); ++c) {
      const double count = other.counts.at(i, c);
      const std::size_t at = count == 0 ? 0 : position(other.values[i], other.counts.stride());
      if (count == 0 || !is_kept) continue;
      double& total = counts.row(at)[c];
      total = remaining(total, -sign * count);
      is_held = is_held && total >= 0;
    }
  }
  if (sign > 0 || !is_kept) return is_held;
  // Values that are gone must not take up room.
  FewValues rest;
  rest.add(*this);
  *this = std::move(rest);
  return is_held;
}

}  // namespace bayeskit
