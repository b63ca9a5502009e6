#include "numeric/simd.hpp"

#include <cmath>

namespace bayeskit::simd {

std::size_t find_larger(const double* numbers, std::size_t count, double limit) {
  const auto exceeds = [limit](const double* at) { return keep(load(at), Bits{INT64_MAX, INT64_MAX}) > limit; };
  std::size_t at = 0;
  Bits found{};
  for (; at + 8 <= count; at += 8) {
    found |=
        (exceeds(numbers + at) | exceeds(numbers + at + 2)) | (exceeds(numbers + at + 4) | exceeds(numbers + at + 6));
  }
  if ((found[0] | found[1]) != 0) at = 0;
  while (at < count && !(std::abs(numbers[at]) > limit)) ++at;
  return at;
}

bool all_within(const double* numbers, std::size_t count, double least, double greatest) {
  const auto within = [=](Pair pair) { return (pair >= least) & (pair <= greatest); };
  Bits all = within(splat(count == 0 ? least : numbers[count - 1]));
  for (std::size_t at = 0; at + 2 <= count; at += 2) all &= within(load(numbers + at));
  return (all[0] & all[1]) != 0;
}

void to_wholes(const double* numbers, std::size_t count, std::uint32_t* wholes) {
  using Lanes = std::uint32_t __attribute__((vector_size(16)));
  // Adding 2⁵² leaves a whole number in the low bits, with no conversion to check.
  const auto convert = [](Pair pair) {
    const Pair shifted = pair + 0x1p52;
    const Bits is_small = (shifted - 0x1p52 == pair) & (pair < 0x1p31) & (pair >= 0);
    return std::bit_cast<Lanes>(std::bit_cast<Bits>(shifted) | ~is_small);
  };
  std::size_t at = 0;
  for (; at + 4 <= count; at += 4) {
    const Lanes four =
        __builtin_shufflevector(convert(load(numbers + at)), convert(load(numbers + at + 2)), 0, 2, 4, 6);
    std::memcpy(wholes + at, &four, sizeof four);
  }
  for (; at < count; ++at) wholes[at] = convert(splat(numbers[at]))[0];
}

void repeat(std::span<const double> row, std::span<double> to) {
  for (std::size_t at = 0, from = 0; at < to.size(); at += 2, from = from + 2 == row.size() ? 0 : from + 2)
    store(&to[at], load(&row[from]));
}

}  // namespace bayeskit::simd
