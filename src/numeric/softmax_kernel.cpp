#include "numeric/softmax.hpp"

#include <numbers>

#include "numeric/simd.hpp"

namespace bayeskit {
namespace {

using simd::Pair;

// e^x for x ≤ 0, to a few units in the last place, and 0 where it would be subnormal. With x = k ln 2 + r, the
// Taylor series of e^r needs 13 terms, and k goes straight into the exponent bits.
inline Pair exp_of_negative(Pair x) {
  constexpr double rounder = 0x1.8p52;
  constexpr double ln2_high = 0x1.62e42fefa38p-1;  // short enough that k times it is exact
  constexpr double ln2_low = 0x1.ef35793c7673p-45;
  const Pair shifted = x * std::numbers::log2e + rounder;
  const Pair k = shifted - rounder;
  const Pair r = (x - k * ln2_high) - k * ln2_low;
  // Estrin's grouping, whose products do not wait for each other as Horner's would.
  const Pair r2 = r * r;
  const Pair r4 = r2 * r2;
  const Pair low = (r * (1.0 / 6) + 0.5) * r2 + r;
  const Pair middle = (r * (1.0 / 5040) + 1.0 / 720) * r2 + (r * (1.0 / 120) + 1.0 / 24);
  const Pair high = (r * (1.0 / 39916800) + 1.0 / 3628800) * r2 + (r * (1.0 / 362880) + 1.0 / 40320);
  const Pair series = (((r4 * (1.0 / 479001600) + high) * r4 + middle) * r4 + low) + 1.0;
  const auto power = std::bit_cast<Pair>(((std::bit_cast<simd::Bits>(shifted) + 1023) & 0x7FF) << 52);
  return simd::keep(series * power, x > -708.0);
}

inline double top_of(const double* row, std::size_t classes) {
  Pair tops = simd::splat(row[classes - 1]);
  for (std::size_t c = 0; c + 1 < classes; c += 2) tops = simd::max(tops, simd::load(row + c));
  return simd::max(tops, Pair{tops[1], tops[0]})[0];
}

// Walks backwards without a branch, since which class wins is as good as random.
inline std::int32_t first_from(const double* row, std::size_t classes, double threshold) {
  std::int32_t first = -1;
  for (auto c = static_cast<std::int32_t>(classes); c-- > 0;)
    first += (c - first) & -static_cast<std::int32_t>(row[c] > threshold);
  return first;
}

// `Fixed` is the number of classes where it is known, which unrolls the short loops over them, and otherwise 0.
template <std::size_t Fixed>
[[gnu::noinline]] void normalise(double* scores, std::size_t rows, std::size_t any_classes, std::int32_t* best,
                                 double* log_evidence) {
  const std::size_t classes = Fixed > 0 ? Fixed : any_classes;
  const std::size_t stride = simd::padded(classes);
  for (std::size_t r = 0; r < rows; ++r) {
    double* row = scores + r * stride;
    if (stride > classes) row[classes] = -HUGE_VAL;
    const double top = top_of(row, classes);
    const double threshold = top - tie_tolerance(top);
    best[r] = first_from(row, classes, threshold);
    if (log_evidence != nullptr) log_evidence[r] = top;
    if (best[r] < 0) continue;
    for (std::size_t c = 0; c < stride; c += 2) {
      const Pair pair = simd::load(row + c);
      simd::store(row + c, simd::keep(pair - top, pair <= threshold));  // classes that tie come out equal
    }
  }
  for (std::size_t at = 0; at < rows * stride; at += 2)
    simd::store(scores + at, exp_of_negative(simd::load(scores + at)));
  for (std::size_t r = 0; r < rows; ++r) {
    const double* row = scores + r * stride;
    Pair sums{};
    for (std::size_t c = 0; c < stride; c += 2) sums += simd::load(row + c);
    const double sum = best[r] < 0 ? 1 : sums[0] + sums[1];
    if (log_evidence != nullptr) log_evidence[r] += std::log(sum);
    const double share = 1 / sum;
    for (std::size_t c = 0; c < stride; c += 2) simd::store(scores + r * classes + c, simd::load(row + c) * share);
  }
}

}  // namespace

std::int32_t first_top(const double* scores, std::size_t classes) {
  const double top = top_of(scores, classes);
  return first_from(scores, classes, top - tie_tolerance(top));
}

void softmax(double* scores, std::size_t rows, std::size_t classes, std::int32_t* best, double* log_evidence) {
  (classes == 2 ? normalise<2> : normalise<0>)(scores, rows, classes, best, log_evidence);
}

}  // namespace bayeskit
