#pragma once

#include <optional>

#include "formula/values.hpp"

namespace bayeskit::algebra {

// Throughout, an unknown is a letter, a power of one such as σ², or x. A derivative that has no formula here is NaN.
Expr differentiate(const Expr& expr, const Expr& unknown);

struct Roots {
  Expr equation;  // what is 0 at the roots, once fractions and needless factors are cleared
  Exprs roots;    // candidates, to be checked by value; none where the equation is beyond this algebra
};
// Solves expr = 0, where that is linear or quadratic in the unknown or in one function of it that can be undone.
Roots solve(const Expr& expr, const Expr& unknown);

// Works out those of its integrals and series that have a known form, and leaves the others. `values` gives every
// letter an ordinary value, which settles signs. A form is taken only if quadrature agrees with it there.
Expr integrate(const Expr& expr, const Values& values);

// A short closed form of a number that is known to about 11 digits: a fraction or its root, alone or with π or ln 2.
// It is a guess, so prefer `with_values` of a solution.
std::optional<Expr> recognise(double number);

}  // namespace bayeskit::algebra
