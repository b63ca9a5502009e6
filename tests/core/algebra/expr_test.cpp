#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <string>
#include <utility>

#include "../json.hpp"
#include "formula/calculus.hpp"
#include "formula/simplify.hpp"
#include "numeric/random.hpp"
#include "trees.hpp"

using namespace bayeskit;
using namespace bayeskit::algebra;
using namespace bayeskit::testing;
using Pair = std::pair<const char*, const char*>;

namespace {

// Positive wherever its letters are, so that every root and logarithm in it is defined.
std::string random_formula(Random& random, int depth) {
  constexpr std::array leaves{"θ", "a", "b", "n", "2", "3", "(1/2)", "π", "xbar", "(Σx^2)", "max(x)", "(Σ(x + θ)^2)"};
  constexpr std::array forms{"(# + #)",  "(# * #)", "(# / #)",   "(#)^2", "sqrt(#)",         "ln(1 + #)",
                             "(#)^(-θ)", "e^(-#)",  "(#)^(1/3)", "(2 #)", "((# - #)^2 + 1)", "abs(1/7 - #)"};
  if (depth == 0) return leaves.at(random.below(leaves.size()));
  std::string text;
  for (const char character : std::string_view(forms.at(random.below(forms.size())))) {
    text += character == '#' ? '(' + random_formula(random, depth - 1) + ')' : std::string(1, character);
  }
  return text;
}

}  // namespace

TEST_CASE("an expression is simplified to what a textbook prints", "[algebra]") {
  const auto [given, plain] =
      GENERATE(Pair{"(k + 1)/(n + 1 + 1)", "(k + 1)/(n + 2)"}, Pair{"1 ln(θ^2)", "ln(θ²)"},
               Pair{"n/(n + 2) - n^2/(n + 1)^2", "n/((n + 2)(n + 1)²)"}, Pair{"(a^2 - b^2)/(a - b)", "a + b"},
               Pair{"Γ(a + 2)/Γ(a)", "a(a + 1)"}, Pair{"σ Γ(3/2) √2", "σ√(π/2)"}, Pair{"(14 - √52)/24", "(7 - √13)/12"},
               Pair{"(1/2)^n k/(k (1/2)^n + 1)", "k/(k + 2^n)"}, Pair{"Σ(2x + θ)", "2Σx + nθ"},
               Pair{"Π(λ e^(-λx))", "λ^n e^(-λΣx)"}, Pair{"Σ|x/σ|", "Σ|x|/σ"}, Pair{"sqrt((a - b)^2)", "|a - b|"});
  CHECK(text_of(simplify(tree(given))) == plain);
}

TEST_CASE("LaTeX is printed from the tree", "[algebra]") {
  CHECK(print(tree("n/Σx^4")).latex == R"(\frac{n}{\sum x_i^{4}})");
  CHECK(print(tree("(7 - √13)/12")).latex == R"(\frac{7 - \sqrt{13}}{12})");
  CHECK(print(tree("2xbar"), {"Z"}).latex == R"(2 \bar{Z})");
  const Values counts{{{tree("N_1"), 70}, {tree("N_2"), 30}}};
  CHECK(print(tree("N_1/(N_1 + N_2)"), {.figures = &counts}).text == "70/(70 + 30)");
}

TEST_CASE("no rewriting changes a value, and what is printed reads back", "[algebra]") {
  Random random(18);
  const Values values = some_values();
  const Expr theta = tree("θ");
  const std::array<double, 4> sample{0.2, 0.5, 0.9, 0.75};
  for (int round = 0; round < 300; ++round) {
    const std::string text = random_formula(random, 1 + round % 3);
    INFO(text);
    // The parsed formula is evaluated as it was typed, by code that the tree does not use.
    const Formula formula(text, {.variables = {"θ", "a", "b"}, .sample = true});
    const auto at = [&](double value) { return formula(std::array{value, 3.9, 4.2}, {sample}); };
    const Expr expr = tree_of(formula);
    for (const Expr& form :
         {expr, simplify(expr), expand(expr), expand_logs(expr), factorise(expr), simplify_estimator(expr, values)}) {
      INFO(text_of(form));
      CHECK(is_close(evaluate(form, values), at(2.7)));
      if (text_of(form).size() < 900) CHECK(is_close(evaluate(tree(text_of(form)), values), at(2.7)));
    }
    CHECK(is_close(quantity_of(expr, values).value(), at(2.7)));
    const double slope = (at(2.7 + 1e-6) - at(2.7 - 1e-6)) / 2e-6;
    CHECK(std::abs(evaluate(differentiate(expr, theta), values) - slope) <= 1e-5 * (std::abs(slope) + at(2.7)));
  }
}

TEST_CASE("equations are solved in the unknown, or in a power or a logarithm of it", "[algebra]") {
  const auto [equation, root] =
      GENERATE(Pair{"n/θ - Σx^4", "n/Σx^4"}, Pair{"n/θ + Σ ln(x)/√θ", "(n/Σ ln x)^2"}, Pair{"a - b ln θ", "e^(a/b)"},
               Pair{"1 - e^(-θ) - p", "-ln(1 - p)"}, Pair{"12θ^2 - 14θ + 3", "(7 - √13)/12"},
               Pair{"k Σx^k/θ^(k + 1) - n k/θ", "(Σx^k/n)^(1/k)"}, Pair{"θ^4 - 5θ^2 + 4", "-2"});
  const Exprs roots = solve(tree(equation), tree("θ")).roots;
  const double expected = evaluate(tree(root), some_values());
  CHECK(std::ranges::any_of(roots,
                            [&](const Expr& found) { return is_close(evaluate(found, some_values()), expected); }));
}

TEST_CASE("an equation beyond the algebra has no roots, and an expression beyond its limit is refused", "[algebra]") {
  CHECK(solve(tree("Σ(x/(1 + θx))"), tree("θ")).roots.empty());
  CHECK(solve(tree("θ + ln θ - 2"), tree("θ")).roots.empty());
  CHECK(failure([] { expand(tree("(a + b + c + k + m + p + θ + λ)^12")); }).starts_with("formula-too-large"));
}

TEST_CASE("a closed form is recognised only where there is a short one", "[algebra]") {
  CHECK(text_of(recognise(0.7978845608028654).value_or(0)) == "√(2/π)");
  CHECK_FALSE(recognise(0.5772156649015329));
}
