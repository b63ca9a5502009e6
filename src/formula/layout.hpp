#pragma once

#include <vector>

#include "formula/expr.hpp"

// Where the parts of a sum or a product go when it is written by hand, in text and in LaTeX alike.
namespace bayeskit::algebra {

struct Raised {
  Expr base;
  Expr exponent;
};

// A product as a fraction. Factors with one exponent that is no whole number share it, as in √(2/π).
struct Layout {
  bool is_negative = false;
  std::vector<Raised> above{};
  std::vector<Raised> below{};
};

Layout lay_out(const Expr& product);
// A term without a minus sign leads, and a number comes last unless it was written first.
Exprs terms_in_order(const Expr& sum);

// Whether a few decimal places give it exactly.
bool is_short_decimal(const Quantity& number);
// Whether it is more likely a measurement, as 2.46 is, than a fraction, as 16/25 is.
bool reads_as_decimal(const Quantity& number);

}  // namespace bayeskit::algebra
