#include <algorithm>
#include <array>
#include <cmath>

#include "estimation/scan.hpp"
#include "numeric/simd.hpp"

namespace bayeskit::estimation {

using simd::Pair;

Extent extent_of(std::span<const double> values) {
  constexpr std::size_t pairs = 4;  // independent chains, which keep the processor busy
  std::array<Pair, pairs> least{};
  std::array<Pair, pairs> greatest{};
  least.fill(simd::splat(INFINITY));
  greatest.fill(simd::splat(-INFINITY));
  simd::Bits are_numbers{-1, -1};
  const auto take = [&](std::size_t p, Pair pair) {
    least[p] = pair < least[p] ? pair : least[p];
    greatest[p] = greatest[p] < pair ? pair : greatest[p];
    are_numbers &= simd::is_number(pair);
  };
  std::size_t at = 0;
  for (; at + 2 * pairs <= values.size(); at += 2 * pairs) {
    for (std::size_t p = 0; p < pairs; ++p) take(p, simd::load(&values[at + 2 * p]));
  }
  for (; at < values.size(); ++at) take(0, simd::splat(values[at]));
  Extent extent{INFINITY, -INFINITY, (are_numbers[0] & are_numbers[1]) == 0};
  for (std::size_t p = 0; p < pairs; ++p) {
    extent.least = std::min({extent.least, least[p][0], least[p][1]});
    extent.greatest = std::max({extent.greatest, greatest[p][0], greatest[p][1]});
  }
  return extent;
}

bool are_whole(std::span<const double> values) {
  simd::Bits whole{-1, -1};
  for (std::size_t at = 0; at + 2 <= values.size(); at += 2) {
    const Pair pair = simd::load(&values[at]);
    whole &= __builtin_elementwise_trunc(pair) == pair;
  }
  return (whole[0] & whole[1]) != 0 && (values.empty() || std::trunc(values.back()) == values.back());
}

void take_logarithms(std::span<const double> values, double* logarithms) {
  for (const double value : values) *logarithms++ = std::log(value);
}

std::size_t look_up(std::span<const double> values, std::span<const double> codes, double* found) {
  const auto end = static_cast<double>(codes.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    if (!(value >= 0 && value < end) || std::trunc(value) != value) return i;
    found[i] = codes[static_cast<std::size_t>(static_cast<int>(value))];
    if (std::isnan(found[i])) return i;
  }
  return values.size();
}

void count_values(std::span<const double> values, std::span<const double> weights, std::span<double> counts) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    counts[static_cast<std::size_t>(static_cast<int>(values[i]))] += weights.empty() ? 1 : weights[i];
  }
}

}  // namespace bayeskit::estimation
