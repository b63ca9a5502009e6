#include <cmath>

#include "formula/calculus.hpp"

namespace bayeskit::algebra {
namespace {

// The denominators are so few that a chance match to 11 digits is rarer than one in ten thousand.
std::optional<Quantity> small_fraction(double number) {
  if (!(std::abs(number) < 1e4)) return {};
  for (int denominator = 1; denominator <= 360; ++denominator) {
    const double above = std::round(number * denominator);
    if (std::abs(above) < 5000 && std::abs(above / denominator - number) <= 1e-11 * std::abs(number)) {
      return Quantity::ratio(static_cast<int>(above), denominator);
    }
  }
  return {};
}

}  // namespace

std::optional<Expr> recognise(double number) {
  for (const Expr& unit : {Expr(1), pi(), 1 / pi(), pi() * pi(), log(Expr(2)), 1 / log(Expr(2))}) {
    if (const auto times = small_fraction(number / evaluate(unit))) return *times * unit;
  }
  for (const Expr& unit : {Expr(1), pi(), 1 / pi()}) {
    if (const auto times = small_fraction(number * number / evaluate(unit)))
      return (number < 0 ? -1 : 1) * sqrt(*times * unit);
  }
  return {};
}

}  // namespace bayeskit::algebra
