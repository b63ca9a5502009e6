#pragma once

#include <string>

#include "formula/values.hpp"

namespace bayeskit {

// A piece of mathematics, as plain text and as LaTeX for math mode.
struct Math {
  std::string text{};
  std::string latex{};
};

Math operator+(const Math& left, const Math& right);

namespace algebra {

struct Style {
  std::string variable = "x";
  bool is_indexed = false;  // whether a free x is x_i, as it always is under Σ
  // Shows each letter and statistic that has a value as its figure, with nothing worked out: 70/(70 + 30).
  const Values* figures = nullptr;
};

// The text is in the notation that Formula reads, unless it holds ψ′, an indicator or an integral.
Math print(const Expr& expr, const Style& style = {});
// Whether a student could type it.
bool can_be_typed(const Expr& expr);

}  // namespace algebra
}  // namespace bayeskit
