#include "formula/probes.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <optional>
#include <string>
#include <utility>

#include "formula/maximum.hpp"
#include "formula/sampling.hpp"
#include "trees.hpp"

using namespace bayeskit;
using namespace bayeskit::algebra;
using namespace bayeskit::testing;

namespace {

Statement density_on(const char* density, const Expr& lower, const Expr& upper) {
  return {{{tree("θ"), 0}}, {{tree(density), lower, upper}}};
}

std::string mode_text(const Statement& statement, int theta) {
  const std::optional<Expr> mode = mode_of(statement, Values().with(tree("θ"), theta));
  return mode ? text_of(*mode) : "none";
}

}  // namespace

TEST_CASE("bars go only from a term that has one sign throughout", "[algebra]") {
  const Statement statement{{{tree("θ"), 0, 1}, {tree("λ"), 0}}, {{tree("λ e^(-λ(x - θ))"), tree("θ")}}};
  using Pair = std::pair<const char*, const char*>;
  const auto [given, plain] =
      GENERATE(Pair{"abs(1 - θ)", "1 - θ"}, Pair{"abs(θ - 1)", "1 - θ"}, Pair{"abs(ln θ)", "-ln θ"},
               Pair{"Σ abs(θ - x)", "Σ(x - θ)"}, Pair{"abs(2θ - 1)", "abs(2θ - 1)"},
               Pair{"abs(θ - 1/1000)", "abs(θ - 1/1000)"}, Pair{"abs(λ - 5000)", "abs(λ - 5000)"},
               Pair{"abs(x - 1)", "abs(x - 1)"}, Pair{"abs(θ - λ)", "abs(θ - λ)"}, Pair{"abs(1 - c)", "abs(1 - c)"});
  CHECK(text_of(with_known_signs(statement, tree(given))) == text_of(tree(plain)));
}

TEST_CASE("a table's own probabilities narrow its parameters", "[algebra]") {
  const Statement table{{{tree("a"), 0, 1}, {tree("b"), 0, 1}},
                        {{tree("a"), 2, 2}, {tree("b"), 3, 3}, {tree("1 - a - b"), 1, 1}}};
  CHECK(with_known_signs(table, tree("abs(1 - a - b)")) == tree("1 - a - b"));
}

TEST_CASE("the Hardy–Weinberg MLE is the share of alleles", "[algebra]") {
  const char* last = GENERATE("(1 - θ)^2", "(θ - 1)^2", "1 - 2θ + θ^2");
  const Statement table{
      {{tree("θ"), 0, 1}},
      {{tree("θ^2"), 1, 1, tree("N_1")}, {tree("2θ(1 - θ)"), 2, 2, tree("N_2")}, {tree(last), 3, 3, tree("N_3")}}};
  const auto counts = [](int first, int second, int third) {
    return Values()
        .with(tree("N_1"), first)
        .with(tree("N_2"), second)
        .with(tree("N_3"), third)
        .with(sample_size(), first + second + third);
  };
  const Maximum found = maximise(table, {}, counts(3, 5, 2), std::array{11.0 / 20});
  CHECK_FALSE(found.function.has(Kind::abs));
  CHECK(quantity_of(found.parameters[0].solution.value_or(0), counts(1, 2, 4)) == Quantity::ratio(4, 14));
}

TEST_CASE("a mode's formula holds wherever the density has a finite peak", "[algebra]") {
  CHECK(mode_text(density_on("sqrt(2/π) x^2 e^(-x^2/(2θ^2))/θ^3", 0, infinity()), 2) == text_of(tree("θ sqrt(2)")));
  CHECK(mode_text(density_on("θ e^(-θ/x)/x^2", 0, infinity()), 2) == "θ/2");
  // Over θ = 1 this has a pole at 0, and under it a peak at 1.
  CHECK(mode_text(density_on("x^((1 - θ)/θ)/θ", 0, 1), 3) == "1");
  CHECK(mode_text(density_on("e^(-x/θ)/sqrt(πθx)", 0, infinity()), 3) == "0");
  // This peaks at (θ − 1)/θ², and for θ < 1 at 0.
  CHECK(mode_text(density_on("θ^2 (1 + θ^2 x) e^(-θx)/(θ + θ^2)", 0, infinity()), 3) == "none");
}
