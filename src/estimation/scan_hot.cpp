#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "estimation/scan.hpp"
#include "numeric/simd.hpp"

namespace bayeskit::estimation {
namespace {

using simd::Pair;

// With x = 2^k m and m within √2 of 1, ln x = k ln 2 + 2 artanh((m − 1)/(m + 1)), whose series needs ten terms.
struct Reduced {
  Pair whole;  // k ln 2
  Pair ratio;  // (m − 1)/(m + 1)
};

Reduced reduce(Pair normal_number) {
  using Word = std::uint64_t __attribute__((vector_size(16)));
  constexpr auto root_half = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
  const Word bits = std::bit_cast<Word>(normal_number) + (std::bit_cast<std::uint64_t>(1.0) - root_half);
  const Pair k = std::bit_cast<Pair>(bits >> 52U | std::bit_cast<std::uint64_t>(0x1p52)) - (0x1p52 + 1023);
  const Pair m = std::bit_cast<Pair>((bits & (~std::uint64_t{0} >> 12U)) + root_half);
  return {k * std::numbers::ln2, (m - 1) / (m + 1)};
}

Pair logarithm(const Reduced& reduced) {
  const Pair s = reduced.ratio;
  const Pair z = s * s;
  const Pair z2 = z * z;
  const Pair odd = 2.0 / 3 + z2 * (2.0 / 7 + z2 * (2.0 / 11 + z2 * (2.0 / 15 + z2 * (2.0 / 19))));
  const Pair even = 2.0 / 5 + z2 * (2.0 / 9 + z2 * (2.0 / 13 + z2 * (2.0 / 17)));
  return reduced.whole + (s + s + s * (z * odd + z2 * even));
}

}  // namespace

Scan scan(std::span<const double> values) {
  if (values.empty()) return {HUGE_VAL, -HUGE_VAL, {}};
  // The middle one of three values is seldom an outlier, about which the sums would cancel.
  const double pivot = std::max(std::min(values.front(), values.back()),
                                std::min(values[values.size() / 2], std::max(values.front(), values.back())));
  struct Chain {
    Pair least, greatest, first, second;

    void take(Pair pair, Pair about) {
      least = pair < least ? pair : least;
      greatest = greatest < pair ? pair : greatest;
      const Pair shifted = pair - about;
      first += shifted;
      second += shifted * shifted;
    }
  };
  // Two independent chains keep the processor busy, and still fit its registers.
  const Pair about = simd::splat(pivot);
  std::array<Chain, 2> chains{};
  chains.fill({about, about, {}, {}});
  const double* at = values.data();
  for (std::size_t rounds = values.size() / (2 * chains.size()); rounds > 0; --rounds) {
    for (Chain& chain : chains) chain.take(simd::load(std::exchange(at, at + 2)), about);
  }
  for (; at != values.data() + values.size(); ++at) chains[0].take(Pair{*at, pivot}, about);
  double least = pivot;
  double greatest = pivot;
  double first = 0;
  double second = 0;
  for (const Chain& chain : chains) {
    least = std::min({least, chain.least[0], chain.least[1]});
    greatest = std::max({greatest, chain.greatest[0], chain.greatest[1]});
    first += chain.first[0] + chain.first[1];
    second += chain.second[0] + chain.second[1];
  }
  return {least, greatest, {pivot, static_cast<double>(values.size()), first, second, second}};
}

bool are_whole(std::span<const double> values) {
  simd::Bits whole{-1, -1};
  for (std::size_t at = 0; at + 2 <= values.size(); at += 2) {
    const Pair pair = simd::load(&values[at]);
    whole &= __builtin_elementwise_trunc(pair) == pair;
  }
  return (whole[0] & whole[1]) != 0 && (values.empty() || std::trunc(values.back()) == values.back());
}

void take_logarithms(std::span<const double> values, double least, double* logarithms) {
  if (least < std::numeric_limits<double>::min()) {
    for (const double value : values) *logarithms++ = std::log(value);
    return;
  }
  // In one loop the series would wait for the division, and the constants would not fit the registers.
  std::array<Reduced, 128> reduced;
  for (std::size_t first = 0; first + 2 <= values.size(); first += 2 * reduced.size()) {
    const std::size_t pairs = std::min(reduced.size(), (values.size() - first) / 2);
    for (std::size_t i = 0; i < pairs; ++i) reduced[i] = reduce(simd::load(&values[first + 2 * i]));
    for (std::size_t i = 0; i < pairs; ++i) simd::store(logarithms + first + 2 * i, logarithm(reduced[i]));
  }
  if (values.size() % 2 == 1) logarithms[values.size() - 1] = logarithm(reduce(simd::splat(values.back())))[0];
}

std::size_t look_up(std::span<const double> values, std::span<const double> codes, double* found) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint64_t whole = simd::as_index(values[i]);
    if (whole >= codes.size()) return i;
    found[i] = codes[whole];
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
