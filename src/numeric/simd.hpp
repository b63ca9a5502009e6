#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

// Compiler vector types, so that one loop serves WebAssembly and the native tests.
namespace bayeskit::simd {

using Pair = double __attribute__((vector_size(16)));
using Bits = std::int64_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));

inline Pair load(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}
inline void store(double* to, Pair pair) { std::memcpy(to, &pair, sizeof pair); }
inline Pair splat(double number) { return Pair{number, number}; }

// One instruction in this very form, unlike std::max, which has rules for NaN.
inline Pair max(Pair left, Pair right) { return left < right ? right : left; }
inline Words max(Words left, Words right) { return left > right ? left : right; }
inline Words min(Words left, Words right) { return left < right ? left : right; }

// All ones in each lane that is not NaN.
inline Bits is_number(Pair pair) { return pair == pair; }  // NOLINT(misc-redundant-expression)
// Zero in each lane where the mask is.
inline Pair keep(Pair pair, Bits mask) { return std::bit_cast<Pair>(std::bit_cast<Bits>(pair) & mask); }

// A whole number as an index, and anything else as at least 2⁵². Adding 2⁵² leaves it in the low bits, which is quicker
// than a conversion.
inline std::uint64_t as_index(double number) {
  const double shifted = number + 0x1p52;
  return shifted - 0x1p52 == number ? std::bit_cast<std::uint64_t>(shifted) - std::bit_cast<std::uint64_t>(0x1p52)
                                    : UINT64_MAX;
}

// The position of the first number whose size exceeds `limit`, or `count`. NaN exceeds nothing.
std::size_t find_larger(const double* numbers, std::size_t count, double limit);
// NaN is within nothing.
bool all_within(const double* numbers, std::size_t count, double least, double greatest);

// Writes x + `first` for each whole number x below its limit, and 0 for anything else. Says whether all were whole
// numbers below theirs. `limits` repeats along the numbers, and its length is a multiple of 4.
bool to_codes(std::span<const double> numbers, std::span<const std::uint32_t> limits, std::uint32_t first,
              std::uint32_t* codes);
bool to_codes(std::span<const std::int32_t> integers, std::span<const std::uint32_t> limits, std::uint32_t first,
              std::uint32_t* codes);
void widen(std::span<const std::int32_t> integers, double* numbers);

void fill(std::span<double> numbers, double number);
// Fills `to` with copies of `row`, which is whole pairs.
void repeat(std::span<const double> row, std::span<double> to);

// Σ coefficients[k] xᵏ, for a multiple of 8 coefficients.
double polynomial(std::span<const double> coefficients, double x);

// For a matrix whose rows are whole pairs: sum += weights × matrix, and sums += matrix × vector.
void add_combination(std::span<double> sum, const double* rows, std::span<const double> weights);
void add_products(std::span<double> sums, const double* rows, std::span<const double> vector);

// Rows of per-class numbers are padded to whole pairs.
constexpr std::size_t padded(std::size_t count) { return count + count % 2; }

}  // namespace bayeskit::simd
