#include "numeric/simd.hpp"

#include <algorithm>
#include <cmath>

namespace bayeskit::simd {

namespace {

template <class Lanes>
Words low_halves(Lanes left, Lanes right) {
  return __builtin_shufflevector(std::bit_cast<Words>(left), std::bit_cast<Words>(right), 0, 2, 4, 6);
}

Words high_halves(Pair left, Pair right) {
  return __builtin_shufflevector(std::bit_cast<Words>(left), std::bit_cast<Words>(right), 1, 3, 5, 7);
}

}  // namespace

std::size_t find_larger(const double* numbers, std::size_t count, double limit) {
  // Exponents are in the high halves, so four numbers go at a time. Doubling drops the sign, and the offset wraps the
  // usual NaN round to 0, while infinity stays on top.
  constexpr std::uint32_t offset = 0x100000;
  const auto sizes = [](Pair left, Pair right) { return high_halves(left, right) + high_halves(left, right) + offset; };
  Words greatest{};
  std::size_t at = 0;
  for (; at + 8 <= count; at += 8) {
    const double* from = numbers + at;
    greatest = max(greatest, max(sizes(load(from), load(from + 2)), sizes(load(from + 4), load(from + 6))));
  }
  if (std::max({greatest[0], greatest[1], greatest[2], greatest[3]}) >= sizes(splat(limit), splat(limit))[0]) at = 0;
  while (at < count && !(std::abs(numbers[at]) > limit)) ++at;
  return at;
}

bool all_within(const double* numbers, std::size_t count, double least, double greatest) {
  const auto within = [=](Pair pair) { return (pair >= least) & (pair <= greatest); };
  Bits all = ~Bits{};
  std::size_t at = 0;
  for (; at + 8 <= count; at += 8) {
    const double* from = numbers + at;
    all &= (within(load(from)) & within(load(from + 2))) & (within(load(from + 4)) & within(load(from + 6)));
  }
  for (; at < count; ++at) all &= within(splat(numbers[at]));
  return (all[0] & all[1]) != 0;
}

bool to_codes(std::span<const double> numbers, std::span<const std::uint32_t> limits, std::uint32_t first,
              std::uint32_t* codes) {
  Words all = ~Words{};
  const auto convert = [&](Pair left, Pair right, Words limit) {
    // Adding 2⁵² leaves a whole number in the low half, and the high half as it is in 2⁵² if that holds it all.
    const Pair a = left + 0x1p52;
    const Pair b = right + 0x1p52;
    const Words low = low_halves(a, b);
    const Words is_code =
        low_halves(a - 0x1p52 == left, b - 0x1p52 == right) & (high_halves(a, b) == 0x43300000U) & (low < limit);
    all &= is_code;
    return (low + first) & is_code;
  };
  std::size_t at = 0;
  std::size_t lane = 0;
  for (; at + 4 <= numbers.size(); at += 4, lane = lane + 4 == limits.size() ? 0 : lane + 4) {
    Words limit;
    std::memcpy(&limit, &limits[lane], sizeof limit);
    const Words four = convert(load(&numbers[at]), load(&numbers[at + 2]), limit);
    std::memcpy(codes + at, &four, sizeof four);
  }
  for (; at < numbers.size(); ++at)
    codes[at] = convert(splat(numbers[at]), splat(numbers[at]), Words{} + limits[lane++])[0];
  return (all[0] & all[1] & all[2] & all[3]) != 0;
}

bool to_codes(std::span<const std::int32_t> integers, std::span<const std::uint32_t> limits, std::uint32_t first,
              std::uint32_t* codes) {
  std::uint32_t all = UINT32_MAX;
  for (std::size_t start = 0; start < integers.size(); start += limits.size()) {
    const std::size_t count = std::min(limits.size(), integers.size() - start);
    for (std::size_t i = 0; i < count; ++i) {
      const auto whole = static_cast<std::uint32_t>(integers[start + i]);
      const std::uint32_t is_code = whole < limits[i] ? UINT32_MAX : 0;
      all &= is_code;
      codes[start + i] = (whole + first) & is_code;
    }
  }
  return all != 0;
}

void widen(std::span<const std::int32_t> integers, double* numbers) {
  for (const std::int32_t whole : integers) *numbers++ = whole;
}

void fill(std::span<double> numbers, double number) {
  for (double& each : numbers) each = number;
}

void repeat(std::span<const double> row, std::span<double> to) {
  if (to.empty()) return;
  for (std::size_t at = 0; at < row.size(); at += 2) store(&to[at], load(&row[at]));
  for (std::size_t done = row.size(); done < to.size(); done *= 2)
    std::copy_n(to.data(), std::min(done, to.size() - done), &to[done]);
}

double polynomial(std::span<const double> coefficients, double x) {
  // Estrin's grouping, whose products do not wait for each other as Horner's would.
  const double x2 = x * x;
  const double x4 = x2 * x2;
  Pair sums{};
  for (std::size_t end = coefficients.size(); end > 0; end -= 8) {
    const double* eight = &coefficients[end - 8];
    sums = sums * (x4 * x4) + ((load(eight + 6) * x2 + load(eight + 4)) * x4 + (load(eight + 2) * x2 + load(eight)));
  }
  return sums[1] * x + sums[0];
}

}  // namespace bayeskit::simd
