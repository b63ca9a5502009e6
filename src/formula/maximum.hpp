#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "formula/print.hpp"
#include "formula/statement.hpp"
#include "support/text.hpp"

namespace bayeskit::algebra {

// The derivation of an MLE or a MAP.
struct Maximum {
  enum class Route : std::uint8_t {
    root,        // of the derivative
    edge,        // as far as the support lets the parameter go: max x
    range_end,   // of the parameter's own range, for this sample
    median,      // a sum of distances is least there
    multiplier,  // Lagrange's, for shares
    plateau,     // any value in an interval will do, and `solution` is its middle
    numerical,   // no formula was found, or none agreed with the solver
  };

  struct Parameter {
    Route route = Route::numerical;
    Expr derivative{};                // of `logarithm`
    Expr equation{};                  // the derivative cleared of fractions, with solved parameters put in
    std::optional<Expr> solution{};   // in the data alone
    std::optional<Expr> in_others{};  // in the data and other parameters, which may have no formula
    Exprs rejected{};                 // the equation's other roots
    Expr curvature{};                 // the second derivative
    Exprs at_least{}, at_most{};      // what the support demands of the parameter
    Expr lowest{}, highest{};         // the ends that those and its range leave
    Text argument{};                  // how the solution follows, in sentences: the roots, the sign, the edge
  };

  Expr function;   // the likelihood, times the prior
  Expr logarithm;  // of that, without the terms that have no parameter
  std::vector<Parameter> parameters;
};

// `values` has the sample, the pieces' counts and every letter but the parameters. `peak` is where the numerical solver
// found the maximum on them, or is empty if it found none. Only a solution that comes to that is given. The prior is a
// density of the parameters, up to a constant, and is 0 outside their ranges.
Maximum maximise(const Statement& statement, const std::optional<Expr>& prior, const Values& values,
                 std::span<const double> peak, const Style& style = {});

}  // namespace bayeskit::algebra
