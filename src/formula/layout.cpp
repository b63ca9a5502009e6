#include "formula/layout.hpp"

#include <algorithm>
#include <cmath>

namespace bayeskit::algebra {
namespace {

// The order of 2πnθx(1 − θ)√3 e^x Σx ln θ.
int rank_of(const Raised& factor) {
  const Expr& base = factor.base;
  if (factor.exponent == Quantity::ratio(1, 2)) return base.is(Kind::number) ? 1 : 8;
  // clang-format off
  switch (base.kind()) {
    case Kind::number: return factor.exponent == 1 ? 0 : 1;
    case Kind::pi: return 2;
    case Kind::size: return 3;
    case Kind::symbol: return 4;
    case Kind::observation: case Kind::mean: return 5;
    case Kind::add: return factor.exponent == 1 && !base.has(observation()) ? 6 : 7;
    case Kind::e: return 10;
    case Kind::sum: case Kind::product: return 11;
    case Kind::log: return 12;
    case Kind::integral: case Kind::series: return 13;
    default: return base.is(Kind::multiply) ? 3 : base.is(Kind::choose) ? 1 : 9;
  }
  // clang-format on
}

void place(std::vector<Raised>& row, const Raised& factor) {
  row.insert(std::ranges::upper_bound(row, rank_of(factor), {}, rank_of), factor);
}

Expr size_of(const Expr& exponent) {
  if (!has_minus(exponent)) return exponent;
  return exponent.is(Kind::add) ? map_operands(exponent, size_of) : -exponent;
}

// Bases that share an exponent, of either sign.
struct Group {
  Expr exponent;
  Exprs above{};
  Exprs below{};
};

// The plain form has √(π/2) as ½·√2·√π. Beside anything but numbers, the 2 goes back under the root.
void take_in_denominator(Group& group, Quantity& coefficient) {
  const auto is_number = [](const Expr& base) { return base.is(Kind::number); };
  if (group.exponent != Quantity::ratio(1, 2) || (group.below.empty() && std::ranges::all_of(group.above, is_number)))
    return;
  std::erase_if(group.above, [&](const Expr& base) {
    if (!is_number(base) || !(coefficient.denominator() / *base.number()).is_integer()) return false;
    coefficient *= *base.number();
    group.below.push_back(base);
    return true;
  });
}

// As they stand, with only the numbers multiplied.
Expr joined(const Exprs& above, const Exprs& below) {
  Quantity number = 1;
  Exprs factors;
  for (const Exprs* side : {&above, &below}) {
    for (const Expr& base : *side) {
      if (base.is(Kind::number)) {
        number *= side == &above ? *base.number() : 1 / *base.number();
      } else {
        factors.push_back(side == &above ? base : Expr(Kind::power, {base, -1}));
      }
    }
  }
  if (number != 1 || factors.empty()) factors.insert(factors.begin(), number);
  return factors.size() == 1 ? factors[0] : Expr(Kind::multiply, factors);
}

}  // namespace

Layout lay_out(const Expr& product) {
  Quantity coefficient = coefficient_of(product);
  Layout layout{coefficient.sign() < 0};
  std::vector<Group> groups;
  for (const Expr& factor : factors_of(product)) {
    if (factor.is(Kind::number)) continue;
    const Expr base = base_of(factor), exponent = exponent_of(factor), size = size_of(exponent);
    if (base.is(Kind::e)) {
      place(layout.above, {base, exponent});
      continue;
    }
    auto group = size.is_whole() ? groups.end() : std::ranges::find(groups, size, &Group::exponent);
    if (group == groups.end()) group = groups.insert(group, {size});
    (has_minus(exponent) ? group->below : group->above).push_back(base);
  }
  for (Group& group : groups) {
    take_in_denominator(group, coefficient);
    if (group.above.empty()) {
      place(layout.below, {joined(group.below, {}), group.exponent});
    } else {
      place(layout.above, {joined(group.above, group.below), group.exponent});
    }
  }
  coefficient = abs(coefficient);
  const bool is_decimal = reads_as_decimal(coefficient);
  const Quantity above = is_decimal ? coefficient : coefficient.numerator();
  if (above != 1) place(layout.above, {above, 1});
  if (!is_decimal && !coefficient.is_integer()) place(layout.below, {coefficient.denominator(), 1});
  return layout;
}

Exprs terms_in_order(const Expr& sum) {
  Exprs terms = terms_of(sum);
  const auto number = std::ranges::find(terms, Kind::number, &Expr::kind);
  if (number != terms.end() && sum.is_constant()) {
    std::rotate(terms.begin(), number, number + 1);
  } else if (number != terms.end()) {
    std::rotate(number, number + 1, terms.end());
  }
  const auto added = std::ranges::find_if_not(terms, has_minus);
  if (added != terms.end()) std::rotate(terms.begin(), added, added + 1);
  return terms;
}

bool is_short_decimal(const Quantity& number) {
  return std::abs(number.value()) < 1e9 && (number * 1'000'000).is_integer();
}

bool reads_as_decimal(const Quantity& number) {
  if (!number.is_exact() || (!number.is_integer() && number.text().size() > 24)) return true;
  return is_short_decimal(number) && (number.denominator() / 5).is_integer() && abs(number.numerator()) > 20;
}

}  // namespace bayeskit::algebra
