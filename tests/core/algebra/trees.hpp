#pragma once

#include <string>
#include <string_view>

#include "formula/print.hpp"

namespace bayeskit::testing {

inline algebra::Expr tree(std::string_view text) {
  return algebra::tree_of(text, {"θ", "λ", "μ", "σ", "a", "b", "c", "k", "m", "p", "N_1", "N_2", "N_3", "N_4"});
}

inline std::string text_of(const algebra::Expr& expr) { return print(expr).text; }

// A different value for each letter, and a sample within (0, 1).
inline algebra::Values some_values() {
  algebra::Values values{
      .sample = {Quantity::ratio(1, 5), Quantity::ratio(1, 2), Quantity::ratio(9, 10), Quantity::ratio(3, 4)}};
  int tenths = 24;
  for (const char* letter : {"θ", "λ", "μ", "σ", "a", "b", "c"})
    values.known.push_back({tree(letter), Quantity::ratio(tenths += 3, 10)});
  return values.with(tree("k"), 3).with(tree("m"), 7).with(tree("p"), Quantity::ratio(3, 10));
}

}  // namespace bayeskit::testing
