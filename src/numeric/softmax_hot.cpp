#include "numeric/softmax.hpp"

#include <array>
#include <numbers>

#include "numeric/simd.hpp"

namespace bayeskit {
namespace {

using simd::Bits;
using simd::Pair;
using simd::Words;

// e^x for x ≤ 0, to a few units in the last place, and 0 where it would be subnormal. With x = k ln 2 + r, Padé's
// fraction of degree 5 gives e^r to 1e-15 in half the operations of a series, and k goes straight into the exponent
// bits.
inline Pair exp_of_negative(Pair x) {
  constexpr double rounder = 0x1.8p52;
  constexpr double ln2_high = 0x1.62e42fefa38p-1;  // short enough that k times it is exact
  constexpr double ln2_low = 0x1.ef35793c7673p-45;
  const Pair shifted = x * std::numbers::log2e + rounder;
  const Pair k = shifted - rounder;
  const Pair r = (x - k * ln2_high) - k * ln2_low;
  const Pair r2 = r * r;
  const Pair even = (r2 * 30 + 3360) * r2 + 30240;
  const Pair odd = ((r2 + 420) * r2 + 15120) * r;
  const Bits scaled = std::bit_cast<Bits>((even + odd) / (even - odd)) + (std::bit_cast<Bits>(shifted) << 52);
  return simd::keep(std::bit_cast<Pair>(scaled), x > -708.0);
}

// In these two, `Pairs` is the length of a row where it is known, which unrolls the short loops, and otherwise 0.
template <std::size_t Pairs>
void subtract_tops(double* row, std::size_t rows, std::size_t any_stride, std::int32_t* best, double* tops) {
  const std::size_t stride = Pairs > 0 ? 2 * Pairs : any_stride;
  for (std::size_t r = 0; r < rows; ++r, row += stride) {
    Pair top = simd::load(row);
    for (std::size_t c = 2; c < stride; c += 2) top = simd::max(top, simd::load(row + c));
    top = simd::max(top, Pair{top[1], top[0]});
    const Pair threshold = simd::splat(top[0] - tie_tolerance(top[0]));
    // Without a branch, since which class wins is as good as random.
    Words first = ~Words{};
    Words places{0, 0, 1, 1};
    for (std::size_t c = 0; c < stride; c += 2, places += 2) {
      const Pair pair = simd::load(row + c);
      const Bits is_below = ~(pair > threshold);
      first = simd::min(first, places | std::bit_cast<Words>(is_below));
      simd::store(row + c, simd::keep(pair - top, is_below));  // classes that tie come out equal
    }
    best[r] = static_cast<std::int32_t>(simd::min(first, __builtin_shufflevector(first, first, 2, 3, 0, 1))[0]);
    if (tops != nullptr) tops[r] = top[0];
  }
}

template <std::size_t Pairs>
void divide_by_sums(double* shares, std::size_t rows, std::size_t classes, double* log_sums) {
  const std::size_t stride = Pairs > 0 ? 2 * Pairs : simd::padded(classes);
  const double* row = shares;
  for (std::size_t r = 0; r < rows; ++r, row += stride, shares += classes) {
    Pair sum = simd::load(row);
    for (std::size_t c = 2; c < stride; c += 2) sum += simd::load(row + c);
    // The top class gives 1, unless every score is zero.
    sum = simd::max(sum + Pair{sum[1], sum[0]}, simd::splat(1));
    if (log_sums != nullptr) log_sums[r] += std::log(sum[0]);
    const Pair share = 1 / sum;
    for (std::size_t c = 0; c < stride; c += 2) simd::store(shares + c, simd::load(row + c) * share);
  }
}

}  // namespace

std::int32_t first_top(const double* scores, std::size_t classes) {
  Pair tops = simd::splat(scores[classes - 1]);
  for (std::size_t c = 0; c + 1 < classes; c += 2) tops = simd::max(tops, simd::load(scores + c));
  const double top = simd::max(tops, Pair{tops[1], tops[0]})[0];
  const double threshold = top - tie_tolerance(top);
  std::int32_t first = -1;
  for (auto c = static_cast<std::int32_t>(classes); c-- > 0;)
    first += (c - first) & -static_cast<std::int32_t>(scores[c] > threshold);
  return first;
}

void softmax(double* scores, std::size_t rows, std::size_t classes, std::int32_t* best, double* log_evidence) {
  static constexpr std::array subtract{subtract_tops<0>, subtract_tops<1>, subtract_tops<2>, subtract_tops<3>,
                                       subtract_tops<4>};
  static constexpr std::array divide{divide_by_sums<0>, divide_by_sums<1>, divide_by_sums<2>, divide_by_sums<3>,
                                     divide_by_sums<4>};
  const std::size_t stride = simd::padded(classes);
  const std::size_t pairs = stride / 2 < subtract.size() ? stride / 2 : 0;
  for (std::size_t r = 0; stride > classes && r < rows; ++r) scores[r * stride + classes] = -HUGE_VAL;
  subtract[pairs](scores, rows, stride, best, log_evidence);
  for (std::size_t at = 0; at < rows * stride; at += 2)
    simd::store(scores + at, exp_of_negative(simd::load(scores + at)));
  divide[pairs](scores, rows, classes, log_evidence);
}

}  // namespace bayeskit
