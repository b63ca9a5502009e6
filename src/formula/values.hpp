#pragma once

#include <vector>

#include "formula/expr.hpp"

namespace bayeskit::algebra {

// What an expression's letters come to.
struct Values {
  struct Known {
    Expr what;  // a letter, a power of one such as σ², n, or a statistic such as Σx
    Quantity value;
  };

  std::vector<Known> known{};
  // For n and the statistics that are not known. Without weights, each value counts once.
  std::vector<Quantity> sample{};
  std::vector<Quantity> weights{};

  [[nodiscard]] Values with(const Expr& what, const Quantity& value) const;
};

// NaN where it is undefined or a letter has no value. An integral is found by quadrature.
double evaluate(const Expr& expr, const Values& values = {}, double x = 0);
// With numbers for whatever has a value, exactly: 7/10, (7 − √13)/12, or 3 ln θ − 12θ. A statistic that is irrational,
// such as Σ ln x, becomes its decimal.
Expr with_values(const Expr& expr, const Values& values);
// Exact where it is rational.
Quantity quantity_of(const Expr& expr, const Values& values = {});

// Whether two computed numbers are the same, but for rounding.
bool is_close(double one, double other, double tolerance = 1e-7);

}  // namespace bayeskit::algebra
