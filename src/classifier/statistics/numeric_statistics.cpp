#include "classifier/statistics/numeric_statistics.hpp"

#include <algorithm>
#include <cfloat>

#include "classifier/statistics/count_table.hpp"

namespace bayeskit {
namespace {

// Whether what is left of `before` after a subtraction can be trusted. Clears a scatter that is only rounding error.
// `scale` is the spread that such error would have to be negligible against.
Removal settle(Moments& rest, const Moments& before, double scale) {
  const double noise = 8 * DBL_EPSILON * rest.gross;
  const double weight = remaining(before.weight.high, before.weight.high - rest.weight.high);
  if (weight < 0) return Removal::never_held;
  if (weight == 0) {
    const bool cancels = std::abs(rest.second.high) <= 64 * noise &&
                         std::abs(rest.first.high) <= 64 * std::sqrt(noise * before.weight.high);
    rest = {};
    return cancels ? Removal::done : Removal::never_held;
  }
  const double scatter = (rest.second - rest.first * rest.first / rest.weight).high;
  if (noise <= 1e-9 * scatter) return Removal::done;
  if (scatter < -64 * noise) return Removal::never_held;
  // The scatter is lost in rounding. It is zero if the sums cancelled outright, as whole numbers do, or if even the
  // largest it could be is nothing beside the column's values.
  const double mean = rest.summary().mean;
  const bool cancels = std::abs(scatter) <= DBL_EPSILON * noise && rest.gross < 0x1p53;
  const bool negligible = scatter <= noise && std::sqrt(noise / weight) <= 1e-5 * std::max(std::abs(mean), scale);
  if (!cancels && !negligible) return Removal::loses_precision;
  // The new pivot is a rounded mean, and may be a little off the values that remain.
  const double gross = 8 * DBL_EPSILON * (rest.gross + weight * mean * mean);
  rest = {.pivot = mean, .weight = rest.weight, .first = 0, .second = 0, .gross = gross};
  return Removal::done;
}

}  // namespace

void NumericStatistics::grow(std::size_t class_count, bool keep_exact) {
  const std::size_t size = std::max(moments.size(), class_count * columns.size());
  if (std::ranges::any_of(columns, &Column::keeps_values)) values.resize(size);
  exact.resize(keep_exact ? size : 0);
  if (!keep_exact) exact.shrink_to_fit();
  moments.resize(size);
}

void NumericStatistics::add(const NumberMatrix& matrix, std::size_t rows, const Membership& membership) {
  if (columns.empty()) return;
  const double* cells = matrix.cells;
  std::vector<double> transformed;
  if (columns.front()->group != Group::gaussian) {
    transformed.resize(rows * columns.size());
    for (std::size_t i = 0; i < transformed.size(); ++i)
      transformed[i] = columns[i % columns.size()]->density->statistic(cells[i]);
    cells = transformed.data();
  }
  for (std::size_t c = 0; c < membership.by_class.size(); ++c) {
    const std::span<const WeightedRow> members = membership.by_class[c];
    if (members.empty()) continue;
    accumulate({&moments[at(c, 0)], columns.size()}, cells, matrix.stride, members);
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

void NumericStatistics::add(const NumericStatistics& other) {
  for (std::size_t i = 0; i < other.moments.size(); ++i) {
    moments[i].merge(other.moments[i]);
    if (!exact.empty()) exact[i].merge(other.exact[i]);
    if (values.empty()) continue;
    for (const auto& [value, count] : other.values[i].sorted()) values[i].add(value, count);
  }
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
        moments[i].merge({.pivot = value, .weight = count, .first = 0, .second = 0});
      }
    } else if (!exact.empty() && exact[i].is_exact()) {
      const ExactSums& sums = exact[i];
      const bool is_empty = sums.weight.sign() == 0 && sums.sum.sign() == 0 && sums.squares.sign() == 0;
      if (!is_empty && (sums.weight.sign() <= 0 || sums.summary().scatter.sign() < 0)) return Removal::never_held;
      moments[i] = moments_of(sums.summary());
    } else {
      const Removal removal =
          settle(moments[i], before[c], overall.weight > 0 ? std::sqrt(overall.scatter / overall.weight) : 0);
      if (removal != Removal::done) return removal;
      if (!exact.empty() && moments[i].weight.high == 0) exact[i] = {};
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
  return result;
}

template <>
Summary<Quantity> NumericStatistics::summary(std::size_t class_id, std::size_t column) const {
  const std::size_t i = at(class_id, column);
  Summary<Quantity> result = approximate(summary<double>(class_id, column));
  if (exact.empty() || !exact[i].is_exact()) return result;
  const Summary<Quantity> sums = exact[i].summary();
  return {sums.weight, sums.mean, sums.scatter, result.least, result.greatest};
}

}  // namespace bayeskit
