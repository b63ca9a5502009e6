#include "classifier/learn/numeric_statistics.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "classifier/learn/count_table.hpp"

namespace bayeskit {
namespace {

// Up to this many cells are added one by one in twice the precision, so that forgetting them leaves no trace, however
// long a window slides. More than that are worth the speed of summing in plain doubles.
constexpr std::size_t few_cells = 1024;

void add_precisely(Moments& moments, const double* column, std::size_t stride, std::span<const WeightedRow> rows) {
  for (const auto& [row, weight] : rows) {
    const double value = column[row * stride];
    if (!std::isnan(value)) moments.merge({.pivot = value, .weight = weight, .first = 0, .second = 0});
  }
}

bool has_fraction(Compensated weight) { return weight.low != 0 || weight.high != std::trunc(weight.high); }

// Whether what is left of `before` after a subtraction can be trusted. Clears what is only rounding error.
// `scale` is the spread that such error would have to be negligible against.
Removal settle(Moments& rest, const Moments& before, const Density& density, double scale) {
  const double weight = remaining(before.weight.high, before.weight.high - rest.weight.high);
  if (weight < 0) return Removal::never_held;
  // Fractional weights are rounded themselves: rows of weight 0.1 and 0.2 are not quite one of 0.3. That may leave a
  // trace to clear, but is no error of the sums.
  const bool has_fractions = has_fraction(before.weight) || has_fraction(rest.weight);
  const double slack = has_fractions ? std::abs(before.second.high) + std::abs(rest.second.high) : 0;
  const double mean = weight > 0 ? rest.summary().mean : rest.pivot;
  // Following the mean keeps later sums as small as the spread, however far the values drift.
  rest.move_pivot(mean);
  const double noise = 8 * DBL_EPSILON * (rest.gross + slack);
  if (weight == 0) {
    const bool cancels = std::abs(rest.second.high) <= 64 * noise &&
                         std::abs(rest.first.high) <= 64 * std::sqrt(noise * before.weight.high);
    rest = {};
    return cancels ? Removal::done : Removal::never_held;
  }
  const double scatter = (rest.second - rest.first * rest.first / rest.weight).high;
  if (8 * DBL_EPSILON * rest.gross <= 1e-9 * scatter && noise < scatter) return Removal::done;
  if (scatter < -64 * noise) return Removal::never_held;

  // The scatter is lost in rounding, so the values may all be one. A whole one must come out exact: a mean of 1e-17 in
  // place of 0 is a rate of 1e17, and not a class without spread.
  const double mean_noise =
      8 * DBL_EPSILON * (rest.gross_first + std::sqrt(slack) * std::sqrt(before.weight.high)) / weight;
  const double whole = std::rint(mean) + 0.0;
  const bool is_whole =
      std::abs(mean - whole) <= mean_noise && mean_noise <= 1e-6 * std::max({1.0, scale, std::abs(mean)});
  // It is zero if the sums cancelled outright, as whole numbers do, or if even the largest it could be is nothing
  // beside the column's values. A column of zeros has no size to compare with.
  const bool cancels = std::abs(scatter) <= DBL_EPSILON * noise && rest.gross < 0x1p53;
  const double size = std::max({std::abs(mean), scale, is_whole ? 1.0 : 0.0});
  const bool negligible = scatter <= noise && std::sqrt(noise / weight) <= 1e-5 * size;
  // Zeros are the only values of a one-sided family to have the mean 0, and its mean is all that it needs.
  const bool are_zeros = !density.needs_spread && is_whole && whole == 0;
  if (!cancels && !negligible && !are_zeros)
    return !density.needs_spread && mean_noise <= 1e-9 * std::abs(mean) ? Removal::done : Removal::loses_precision;
  // The new pivot is a rounded mean, and may be a little off the values that remain.
  const double gross = 8 * DBL_EPSILON * (rest.gross + weight * mean * mean);
  const double gross_first = is_whole ? 0 : rest.gross_first + std::abs(rest.first.high) / DBL_EPSILON;
  rest = {is_whole ? whole : mean, rest.weight, 0, 0, gross, gross_first};
  return Removal::done;
}

}  // namespace

void NumericStatistics::grow(std::size_t class_count, bool keep_exact) {
  const std::size_t size = std::max(moments.size(), class_count * columns.size());
  if (std::ranges::any_of(columns, &NumericColumn::keeps_values)) values.resize(size);
  exact.resize(keep_exact ? size : 0);
  if (!keep_exact) exact.shrink_to_fit();
  moments.resize(size);
}

void NumericStatistics::add(const NumberMatrix& matrix, std::size_t rows, const Membership& membership) {
  if (columns.empty()) return;
  const double* cells = matrix.cells;
  std::vector<double> transformed;
  if (columns.front()->kind != ColumnKind::gaussian) {
    transformed.resize(rows * columns.size());
    for (std::size_t i = 0; i < transformed.size(); ++i)
      transformed[i] = columns[i % columns.size()]->density->statistic(cells[i]);
    cells = transformed.data();
  }
  for (std::size_t c = 0; c < membership.by_class.size(); ++c) {
    const std::span<const WeightedRow> members = membership.by_class[c];
    if (members.empty()) continue;
    if (rows * columns.size() > few_cells) {
      accumulate({&moments[at(c, 0)], columns.size()}, cells, matrix.stride, members);
    } else {
      for (std::size_t j = 0; j < columns.size(); ++j)
        add_precisely(moments[at(c, j)], cells + j, matrix.stride, members);
    }
    if (exact.empty() && values.empty()) continue;
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (!exact.empty()) exact[at(c, j)].add(cells + j, matrix.stride, members);
      if (!columns[j]->keeps_values()) continue;
      for (const auto& [row, weight] : members) {
        if (!std::isnan(matrix.at(row, j))) values[at(c, j)].add(matrix.at(row, j), weight);
      }
    }
  }
}

void NumericStatistics::add(std::size_t to, const NumericStatistics& other, std::size_t from) {
  moments[to].merge(other.moments[from]);
  if (!exact.empty()) exact[to].merge(other.exact[from]);
  if (values.empty()) return;
  for (const auto& [value, count] : other.values[from].sorted()) values[to].add(value, count);
}

void NumericStatistics::add(const NumericStatistics& other) {
  for (std::size_t i = 0; i < other.moments.size(); ++i) add(i, other, i);
}

Removal NumericStatistics::subtract(const NumericStatistics& other, std::size_t column) {
  std::vector<Moments> before;
  Moments all;
  for (std::size_t c = 0; c < classes(); ++c) {
    const std::size_t i = at(c, column);
    before.push_back(moments[i]);
    if (i < other.moments.size()) moments[i].merge(other.moments[i], -1);
    if (moments[i].weight.high > 0) all.merge(moments[i]);
  }
  const Summary<double> overall = all.summary();
  const double spread = overall.weight > 0 ? std::sqrt(overall.scatter / overall.weight) : 0;
  for (std::size_t c = 0; c < other.classes(); ++c) {
    const std::size_t i = at(c, column);
    if (other.moments[i].weight.high == 0) continue;
    if (!exact.empty()) exact[i].merge(other.exact[i], -1);
    if (columns[column]->keeps_values()) {
      for (const auto& [value, count] : other.values[i].sorted()) values[i].add(value, -count);
      // These statistics hold the values themselves, so their moments can be taken afresh.
      moments[i] = {};
      for (const auto& [value, count] : values[i].sorted()) {
        if (count < 0) return Removal::never_held;
        moments[i].merge(
            {.pivot = columns[column]->density->statistic(value), .weight = count, .first = 0, .second = 0});
      }
      continue;
    }
    const Removal removal = settle(moments[i], before[c], *columns[column]->density, spread);
    if (!exact.empty() && exact[i].is_exact()) {
      const ExactSums& sums = exact[i];
      const Summary<Quantity> rest = sums.summary();
      const bool is_empty = sums.weight.sign() == 0 && sums.sum.sign() == 0 && sums.squares.sign() == 0;
      if (!is_empty && (sums.weight.sign() <= 0 || rest.scatter.sign() < 0)) return Removal::never_held;
      // Exact sums round once on the way to doubles, so they replace any moments that have rounded more.
      if (removal != Removal::done || moments[i].gross >= rest.scatter.value()) moments[i] = moments_of(rest);
    } else if (removal != Removal::done) {
      return removal;
    } else if (!exact.empty() && moments[i].weight.high == 0) {
      exact[i] = {};
    }
  }
  return Removal::done;
}

template <>
Summary<double> NumericStatistics::summary(std::size_t class_id, std::size_t column) const {
  const std::size_t i = at(class_id, column);
  Summary<double> result = moments[i].summary();
  if (columns[column]->keeps_values() && !values[i].sorted().empty()) {
    result.least = values[i].sorted().front().value;
    result.greatest = values[i].sorted().back().value;
  }
  if (const Density& density = *columns[column]->density; density.needs_partner) {
    for (const auto& [value, count] : values[i].sorted())
      result.partner_mean += density.partner(value) * count / result.weight;
  }
  return result;
}

template <>
Summary<Quantity> NumericStatistics::summary(std::size_t class_id, std::size_t column) const {
  const std::size_t i = at(class_id, column);
  Summary<Quantity> result = approximate(summary<double>(class_id, column));
  if (exact.empty() || !exact[i].is_exact()) return result;
  const Summary<Quantity> sums = exact[i].summary();
  return {sums.weight, sums.mean, sums.scatter, result.least, result.greatest, result.partner_mean};
}

}  // namespace bayeskit
