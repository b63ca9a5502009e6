#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "numeric/compensated.hpp"
#include "numeric/quantity.hpp"

namespace bayeskit {

// What a family's formulas need to know about a sample.
template <Number N>
struct Summary {
  N weight{};   // n
  N mean{};     // 0 for an empty sample
  N scatter{};  // S = Σ(x − mean)²
  N least{};    // these two are filled in only for a family that `needs_range`
  N greatest{};
  N partner_mean{};  // only for a family that `needs_partner`

  [[nodiscard]] N sum() const { return weight * mean; }
};

// A row of a block, and how much it counts.
struct WeightedRow {
  std::uint32_t row;
  double weight;
};

// The sufficient statistics of a numeric sample. Sums are taken about a pivot, one of the sample's own values,
// because Σx² − (Σx)²/n cancels when the mean is large against the spread.
struct Moments {
  double pivot = 0;
  Compensated weight;
  Compensated first;   // Σw(x − pivot)
  Compensated second;  // Σw(x − pivot)²
  // The rounding errors of `second` and `first` are at most a few ε times these: all that was summed in plain doubles,
  // and ε times what was summed in twice their precision.
  double gross = 0;
  double gross_first = 0;

  // Adds another sample, or with a sign of −1 takes it out.
  void merge(const Moments& other, double sign = 1);
  void move_pivot(double to);
  [[nodiscard]] Summary<double> summary() const;
};

// A bound for Σw|x − pivot|, from Σw(x − pivot)² and Σw.
inline double implied_gross_first(double gross, double weight) { return std::sqrt(gross) * std::sqrt(weight); }

// Adds the chosen rows of a row-major matrix to one Moments a column, leaving out NaN cells. A row is `stride`
// numbers long. A few hundred rows a call keeps rounding error negligible.
void accumulate(std::span<Moments> columns, const double* matrix, std::size_t stride,
                std::span<const WeightedRow> rows);

// The same statistics in exact arithmetic, which is affordable up to limits::exact_rows.
struct ExactSums {
  Quantity weight;
  Quantity sum;
  Quantity squares;

  void add(const Quantity& value, const Quantity& times = 1);
  // Takes column[row * stride] of each row as a typed decimal, leaving out NaN, and stops once exactness is lost.
  void add(const double* column, std::size_t stride, std::span<const WeightedRow> rows);
  void merge(const ExactSums& other, int sign = 1);

  [[nodiscard]] bool is_exact() const { return weight.is_exact() && sum.is_exact() && squares.is_exact(); }
  [[nodiscard]] Summary<Quantity> summary() const;
};

Summary<Quantity> approximate(const Summary<double>& summary);
Moments moments_of(const Summary<Quantity>& summary);

}  // namespace bayeskit
