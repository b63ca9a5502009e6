#include "estimation/lines.hpp"

#include <cmath>

namespace bayeskit::estimation {
namespace {

using algebra::Expr;
using algebra::Kind;

// Σ(x − μ)² as Σ(x − x̄)² + n(μ − x̄)², in which the sample's part is figures.
Expr about_the_mean(const Expr& expr, const algebra::Values& figures) {
  if (expr.is(Kind::sum) && exponent_of(expr[0]) == 2 && std::isnan(evaluate(expr, figures))) {
    const auto [offset, of_x] = part_terms(base_of(expr[0]), {algebra::observation()});
    const Expr mean = apply(Kind::mean, {of_x});
    const Expr scatter = sum(pow(of_x - mean, 2));
    if (!std::isnan(evaluate(scatter, figures))) return scatter + algebra::sample_size() * pow(-offset - mean, 2);
  }
  return map_operands(expr, [&](const Expr& operand) { return about_the_mean(operand, figures); });
}

bool has_short_decimal(const Quantity& number) {
  return number.is_exact() && std::abs(number.value()) < 1e15 && (number * 10'000).is_integer();
}

}  // namespace

Line::Line(const Expr& expr, const algebra::Values& figures)
    : symbols(print(expr, {.is_indexed = true})),
      numbers(print(about_the_mean(expr, figures), {.is_indexed = true, .figures = &figures})) {}

Line operator+(const Line& left, const Line& right) {
  return {left.symbols + right.symbols, left.numbers + right.numbers};
}

Math figure_of(const Quantity& number) {
  const Expr letter(Kind::symbol, {}, "a");
  const algebra::Values figures{{{letter, number}}};
  return print(letter, {.figures = &figures});
}

Math ending(const Solved& number, const Math& line) {
  Math end;
  const auto add = [&](const Math& sign, const Math& form) {
    if (!(line + end).text.ends_with(" = " + form.text)) end = end + sign + form;
  };
  const Math equals{" = ", " = "};
  if (number.closed_form) add(equals, print(*number.closed_form));
  if (number.is_exact() && !number.is_integer() && number.text().size() <= 16) {
    add(equals, {number.text(), (number.sign() < 0 ? "-\\frac{" : "\\frac{") + abs(number).numerator().text() + "}{" +
                                    number.denominator().text() + '}'});
  }
  if (has_short_decimal(number)) {
    add(equals, figure_of(number));
  } else {
    add({" ≈ ", " \\approx "}, figure_of(Quantity::approximate(number.value())));
  }
  return end;
}

}  // namespace bayeskit::estimation
