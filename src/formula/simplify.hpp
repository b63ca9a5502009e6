#pragma once

#include <optional>

#include "formula/values.hpp"

namespace bayeskit::algebra {

// Multiplies out products and whole powers of sums.
Expr multiply_out(const Expr& expr);
// The same, under Σ and in exponents too.
Expr expand(const Expr& expr);
// Turns the logarithm of each product or power into a sum or a multiple.
Expr expand_logs(const Expr& expr);
// Joins the terms that differ only in factors without these letters: (a + k − 1) ln θ.
std::vector<Parted> like_terms(const Expr& expr, const Exprs& letters);
Expr collect(const Expr& expr, const Exprs& letters);
// The coefficients of 1, u, u², … if the expression is a polynomial in u of low degree.
std::optional<Exprs> coefficients_of(const Expr& expr, const Expr& unknown);

// As one product over one denominator, in which the sums that occur in it have been cancelled wherever they divide.
Expr factorise(const Expr& expr);
// With Γ(a + 2) as a(a + 1)Γ(a), and factorials and binomial coefficients likewise, so that their ratios cancel.
Expr reduce_gammas(const Expr& expr);

// The one that prints shortest, or the first of those.
Expr shortest(const Exprs& forms);
// The shortest of several equal forms.
Expr simplify(const Expr& expr);
// The same, but it may also use x̄ and Σ(x − x̄)², and it turns a difference round where that is negative at `values`.
Expr simplify_estimator(const Expr& expr, const Values& values);

}  // namespace bayeskit::algebra
