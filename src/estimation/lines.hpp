#pragma once

#include "estimation/symbolic.hpp"

// The lines of a derivation.
namespace bayeskit::estimation {

// Mathematics twice over: in symbols, and with the sample's numbers in their place.
struct Line {
  Math symbols{};
  Math numbers{};

  Line() = default;
  Line(const char* both) : Line(Math{both, both}) {}
  Line(const Math& both) : symbols(both), numbers(both) {}
  Line(Math in_symbols, Math in_numbers) : symbols(std::move(in_symbols)), numbers(std::move(in_numbers)) {}
  Line(const algebra::Expr& expr, const algebra::Values& figures);
};

Line operator+(const Line& left, const Line& right);

// A short decimal where that is exact, and otherwise a fraction or a rounded decimal.
Math figure_of(const Quantity& number);
// " = 7/10 = 0.7" or " = √2 ≈ 1.41421", to end a line. It leaves out a form that the line already ends in.
Math ending(const Solved& number, const Math& line = {});

}  // namespace bayeskit::estimation
