#pragma once

#include "numeric/quantity.hpp"
#include "support/bounded.hpp"
#include "support/label.hpp"

namespace bayeskit {

// Gives the number back if it is within the bound and limits::magnitude. An error quotes `typed`, if there is one.
Quantity within(Bound bound, const Quantity& number, const Place& place = "An option", const Label& typed = {});

// An option that is kept exact, and that JavaScript may write as 0.3, '3/10' or '30%'.
template <Bound Limit = Bound::finite>
struct Given : Quantity {
  Given() : Quantity(1) {}
  Given(const Quantity& number) : Quantity(within(Limit, number)) {}
  Given(double number) : Given(decimal(number)) {}
};

}  // namespace bayeskit
