#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "distributions/moments.hpp"
#include "numeric/simd.hpp"

namespace bayeskit {
namespace {

using simd::Pair;

[[gnu::noinline]] void add_sums(Moments& moments, double pivot, Compensated weight, double first, double second) {
  const double gross_first = implied_gross_first(second, weight.high);
  if (moments.pivot != pivot) return moments.merge({pivot, weight, first, second, second, gross_first});
  moments.weight += weight;
  moments.first += first;
  moments.second += second;
  moments.gross += second;
  moments.gross_first += gross_first;
}

// A pivot far from most of the weight would cancel, so the heaviest value leads.
[[gnu::noinline]] double choose_pivot(const Moments& moments, const double* column, std::size_t stride,
                                      std::span<const WeightedRow> rows, double heaviest) {
  if (moments.weight.high >= heaviest) return moments.pivot;
  WeightedRow best{0, moments.weight.high};
  double pivot = moments.pivot;
  for (const WeightedRow& member : rows) {
    if (member.weight <= best.weight || std::isnan(column[member.row * stride])) continue;
    best = member;
    pivot = column[member.row * stride];
    if (best.weight == heaviest) break;
  }
  return pivot;
}

// What the rows of one call have in common.
struct Rows {
  std::span<const WeightedRow> members;
  std::size_t stride;
  double total = 0;
  double heaviest = 0;
  bool has_fractions = false;
  Compensated exact_total = 0;  // only if it has fractions
};

// An error in the total weight grows with the square of any later move of the pivot, so fractions are not left to
// round.
[[gnu::noinline]] Compensated exact_weight(const Rows& rows, const double* column, double rounded) {
  if (!rows.has_fractions) return rounded;
  if (rounded == rows.total) return rows.exact_total;
  Compensated weight;
  for (const WeightedRow& member : rows.members) {
    if (!std::isnan(column[member.row * rows.stride])) weight += member.weight;
  }
  return weight;
}

// Sums `Width` neighbouring columns in registers. The plain form assumes unit weights and no NaN, and gives up if it
// meets one; the general form masks them out.
template <std::size_t Width, bool General>
bool add_strip(Moments* columns, const double* matrix, const Rows& rows) {
  constexpr std::size_t pairs = simd::padded(Width) / 2;
  std::array<Pair, pairs> pivot{};
  std::array<Pair, pairs> weight{};
  std::array<Pair, pairs> first{};
  std::array<Pair, pairs> second{};
  for (std::size_t j = 0; j < Width; ++j) {
    pivot[j / 2][j % 2] = choose_pivot(columns[j], matrix + j, rows.stride, rows.members, rows.heaviest);
  }
  for (const WeightedRow& member : rows.members) {
    const double* cells = matrix + member.row * rows.stride;
    for (std::size_t p = 0; p < pairs; ++p) {
      Pair shifted = (Width == 1 ? Pair{*cells, 0} : simd::load(cells + 2 * p)) - pivot[p];
      Pair weighted = shifted;
      if constexpr (General) {
        const simd::Bits present = simd::is_number(shifted);
        shifted = simd::keep(shifted, present);
        weighted = shifted * member.weight;
        weight[p] += simd::keep(simd::splat(member.weight), present);
      }
      first[p] += weighted;
      second[p] += weighted * shifted;
    }
  }
  if constexpr (!General) {
    Pair all{};
    for (const Pair sum : second) all += sum;
    if (std::isnan(all[0] + all[1])) return false;
  }
  for (std::size_t j = 0; j < Width; ++j) {
    const std::size_t p = j / 2;
    add_sums(columns[j], pivot[p][j % 2], General ? exact_weight(rows, matrix + j, weight[p][j % 2]) : rows.total,
             first[p][j % 2], second[p][j % 2]);
  }
  return true;
}

}  // namespace

void accumulate(std::span<Moments> columns, const double* matrix, std::size_t stride,
                std::span<const WeightedRow> rows) {
  Rows all{rows, stride};
  bool plain = true;
  for (const WeightedRow& member : rows) {
    all.total += member.weight;
    plain = plain && member.weight == 1;
    if (member.weight > all.heaviest) all.heaviest = member.weight;
  }
  all.has_fractions =
      !plain && std::ranges::any_of(rows, [](WeightedRow row) { return row.weight != std::trunc(row.weight); });
  for (std::size_t i = 0; all.has_fractions && i < rows.size(); ++i) all.exact_total += rows[i].weight;
  std::size_t at = 0;
  const auto add_strips = [&]<std::size_t Width>() {
    for (; at + Width <= columns.size(); at += Width) {
      plain = plain && add_strip<Width, false>(&columns[at], matrix + at, all);
      if (!plain) add_strip<Width, true>(&columns[at], matrix + at, all);
    }
  };
  add_strips.operator()<8>();
  add_strips.operator()<2>();
  add_strips.operator()<1>();
}

[[gnu::noinline]] void Moments::move_pivot(double to) {
  if (pivot == to) return;
  const Compensated shift = Compensated::sum(pivot, -to);
  const double distance = std::abs(shift.high);
  const Compensated shifted_first = first + shift * weight;
  second += shift * (first + shifted_first);
  // The move carries the error of `first` into `second`, and rounds too, though in twice the precision.
  gross += 2 * distance * gross_first + 4 * DBL_EPSILON * (std::abs(second.high) + distance * distance * weight.high);
  gross_first += 4 * DBL_EPSILON * (std::abs(first.high) + distance * weight.high);
  first = shifted_first;
  pivot = to;
}

[[gnu::noinline]] void Moments::merge(const Moments& other, double sign) {
  if (other.weight.high == 0) return;
  if (weight.high == 0 && sign > 0) {
    *this = other;
    return;
  }
  if (sign * other.weight.high > weight.high) move_pivot(other.pivot);
  Moments addend = other;
  addend.move_pivot(pivot);
  const auto signed_as = [sign](Compensated sum) { return Compensated(sign * sum.high, sign * sum.low); };
  weight += signed_as(addend.weight);
  first += signed_as(addend.first);
  second += signed_as(addend.second);
  gross += addend.gross;
  gross_first += addend.gross_first;
}

Summary<double> Moments::summary() const {
  if (weight.high <= 0) return {};
  const Compensated offset = first / weight;
  return {weight.high, (offset + pivot).high, std::max(0.0, (second - first * offset).high)};
}

}  // namespace bayeskit
