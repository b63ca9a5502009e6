#include "distributions/shapes/equation.hpp"

#include <cmath>

#include "formula/spelling.hpp"

namespace bayeskit::estimation {
namespace {

// Whether it would come apart beside a factor or under a power.
bool is_compound(std::string_view part) {
  int depth = 0;
  for (const char character : part) {
    if (character == '{' || character == '(') ++depth;
    if (character == '}' || character == ')') --depth;
    if (depth == 0 && (character == '+' || character == '-')) return true;
  }
  return false;
}

std::string fill_side(std::string_view pattern, std::initializer_list<Equation> parts, std::string Equation::* side) {
  std::string result;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '#') {
      result += pattern[i];
      continue;
    }
    const std::string& part = parts.begin()[pattern[++i] - '1'].*side;
    const std::string_view after = pattern.substr(i + 1);
    const bool is_alone = (result.ends_with('{') && after.starts_with('}')) ||
                          (result.ends_with('(') && (after.starts_with(')') || after.starts_with(" -")));
    const bool is_base = after.starts_with('^') && (part.contains("\\frac") || part.contains("\\times"));
    result += is_base || (!is_alone && is_compound(part)) ? '(' + part + ')' : part;
  }
  return result;
}

std::string decimal(double number, int digits) {
  if (std::isinf(number)) return number > 0 ? "\\infty" : "-\\infty";
  return formula::latex_decimal(format_number(number, digits));
}

bool is_short_decimal(const Quantity& number) {
  return number.is_exact() && std::abs(number.value()) < 1e15 && (number * 10'000).is_integer();
}

// Empty for a whole number, and for a fraction too long to read.
std::string fraction(const Quantity& number) {
  if (!number.is_exact() || number.is_integer() || number.text().size() > 16) return "";
  return (number.sign() < 0 ? "-\\frac{" : "\\frac{") + abs(number).numerator().text() + "}{" +
         number.denominator().text() + '}';
}

}  // namespace

Equation::Equation(const char* both) : symbols(both), numbers(both) {}
Equation::Equation(const std::string& both) : symbols(both), numbers(both) {}
Equation::Equation(std::string in_symbols, std::string in_numbers)
    : symbols(std::move(in_symbols)), numbers(std::move(in_numbers)) {}

Equation operator+(const Equation& left, const Equation& right) {
  return {left.symbols + right.symbols, left.numbers + right.numbers};
}

Coefficient::operator Equation() const { return {symbol, latex(value)}; }

Coefficient operator+(const Coefficient& left, const Coefficient& right) {
  return {left.symbol + " + " + right.symbol, left.value + right.value};
}

Equation fill(std::string_view pattern, std::initializer_list<Equation> parts) {
  return {fill_side(pattern, parts, &Equation::symbols), fill_side(pattern, parts, &Equation::numbers)};
}

std::string latex(const Quantity& number) {
  if (is_short_decimal(number)) return decimal(number.value(), 15);
  const std::string exact = fraction(number);
  return exact.empty() ? decimal(number.value(), 6) : exact;
}

std::string latex_result(const Quantity& number) {
  const std::string exact = fraction(number);
  return (exact.empty() ? "" : " = " + exact) +
         (is_short_decimal(number) ? " = " + latex(number) : " \\approx " + decimal(number.value(), 6));
}

}  // namespace bayeskit::estimation
