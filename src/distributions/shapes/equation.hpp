#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "numeric/quantity.hpp"

namespace bayeskit::estimation {

// Mathematics in LaTeX, twice over: in symbols, and with the sample's numbers in their place.
struct Equation {
  std::string symbols;
  std::string numbers;

  Equation() = default;
  Equation(const char* both);
  Equation(const std::string& both);
  Equation(std::string in_symbols, std::string in_numbers);

  [[nodiscard]] bool empty() const { return symbols.empty(); }
};

Equation operator+(const Equation& left, const Equation& right);

// A coefficient of a likelihood or a prior, such as N_H = 70.
struct Coefficient {
  std::string symbol;
  Quantity value;
  std::string definition{};  // for a symbol that does not explain itself

  operator Equation() const;
};

Coefficient operator+(const Coefficient& left, const Coefficient& right);

// Puts the parts in place of #1, #2, …, in brackets wherever a part needs them.
Equation fill(std::string_view pattern, std::initializer_list<Equation> parts);

// A short decimal where that is exact, and otherwise a fraction or a rounded decimal.
std::string latex(const Quantity& number);
// " = 7/10 = 0.7" or " ≈ 1.41421", to end a line of numbers.
std::string latex_result(const Quantity& number);
// Reads the LaTeX that these files write.
std::string plain_text(std::string_view latex);

}  // namespace bayeskit::estimation
