#pragma once

#include "classifier/learn/value_counts.hpp"
#include "classifier/schema/batch.hpp"
#include "classifier/schema/membership.hpp"

namespace bayeskit {

// Whether rows could be taken out of some statistics.
enum class Removal : std::uint8_t { done, never_held, loses_precision };

// The statistics of the numeric columns of one kind. Each table runs class by class, then column by column.
struct NumericStatistics {
  std::vector<NumericColumn*> columns;
  std::vector<Moments> moments;     // of each family's `statistic`
  std::vector<ExactSums> exact;     // empty once the model is past the limit of exact sums
  std::vector<ValueCounts> values;  // empty unless some column `keeps_values`

  [[nodiscard]] std::size_t at(std::size_t class_id, std::size_t column) const {
    return class_id * columns.size() + column;
  }
  [[nodiscard]] std::size_t classes() const { return columns.empty() ? 0 : moments.size() / columns.size(); }

  void grow(std::size_t class_count, bool keep_exact);
  void add(const NumberMatrix& matrix, std::size_t rows, const Membership& membership);
  void add(const NumericStatistics& other);
  // Adds the statistics at one place of `other` to those at a place here.
  void add(std::size_t to, const NumericStatistics& other, std::size_t from);
  Removal subtract(const NumericStatistics& other, std::size_t column);

  template <Number N>
  [[nodiscard]] Summary<N> summary(std::size_t class_id, std::size_t column) const;
};

template <>
Summary<double> NumericStatistics::summary(std::size_t class_id, std::size_t column) const;
template <>
Summary<Quantity> NumericStatistics::summary(std::size_t class_id, std::size_t column) const;

}  // namespace bayeskit
