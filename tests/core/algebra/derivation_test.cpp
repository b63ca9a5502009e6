#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <string>

#include "../json.hpp"
#include "formula/calculus.hpp"
#include "formula/maximum.hpp"
#include "formula/sampling.hpp"
#include "trees.hpp"

using namespace bayeskit;
using namespace bayeskit::algebra;
using namespace bayeskit::testing;

namespace {

// A distribution of x, and something about it that a textbook states.
struct Known {
  const char* density;
  const char* lower;
  const char* upper;
  const char* subject;
  const char* mean;
  const char* variance;
  bool is_discrete = false;

  [[nodiscard]] Statement statement() const {
    return {{{tree("θ"), 0}}, {{tree(density), tree(lower), tree(upper)}}, is_discrete};
  }
};

bool is_formula_for(const std::optional<Expr>& found, const char* expected) {
  const Values other = some_values().with(tree("θ"), 6).with(tree("n"), 9);
  return found && can_be_typed(*found) && is_close(evaluate(*found, other), evaluate(tree(expected), other));
}

Values sample_of(const Input& fit) {
  Values values;
  for (const double x : fit["sample"].numbers()) values.sample.push_back(Quantity::decimal(x));
  return values;
}

}  // namespace

TEST_CASE("derivatives and solutions agree with SymPy's", "[algebra]") {
  const std::vector<Input> cases = fixture("derivations-sympy")["cases"].items();
  REQUIRE(cases.size() >= 200);
  const Expr theta = tree("θ");
  for (const Input& each : cases) {
    INFO(each["density"].string());
    const std::vector<Input> ends = each["support"].items(), fits = each["fits"].items();
    const Statement statement{{{theta, 0}},
                              {{tree(each["density"].string()), Quantity::decimal(ends[0].number()),
                                ends[1] ? Quantity::decimal(ends[1].number()) : infinity()}}};
    // It is derived on the first sample, and must hold on the second too.
    const Maximum::Parameter found =
        maximise(statement, {}, sample_of(fits[0]), std::array{fits[0]["mle"].number()}).parameters[0];
    CHECK(found.solution);
    for (const Input& fit : fits) {
      CHECK(is_close(evaluate(found.solution.value_or(0), sample_of(fit)), fit["mle"].number(), 1e-9));
      for (const Input& slope : fit["slopes"].items()) {
        const std::vector<double> pair = slope.numbers();
        CHECK(is_close(evaluate(found.derivative, sample_of(fit).with(theta, Quantity::decimal(pair[0]))), pair[1],
                       1e-9));
      }
    }
  }
}

TEST_CASE("a root out of range is rejected, and a solution that misses the solver's peak is not given", "[algebra]") {
  const Statement table{{{tree("θ"), 0, tree("1/2")}},
                        {{tree("θ^2"), 0, 0, tree("N_1")},
                         {tree("2θ(1 - θ)"), 1, 1, tree("N_2")},
                         {tree("θ^2"), 2, 2, tree("N_3")},
                         {tree("1 - 2θ"), 3, 3, tree("N_4")}},
                        true};
  const Values counts{{{tree("N_1"), 1}, {tree("N_2"), 2}, {tree("N_3"), 1}, {tree("N_4"), 4}, {tree("n"), 8}}};
  const Maximum found = maximise(table, {}, counts, std::array{(7 - std::sqrt(13)) / 12}, {.figures = &counts});
  CHECK(
      found.parameters[0].argument.english ==
      "Setting the derivative to 0 gives 12θ² - 14θ + 3 = 0, so θ = (7 - √13)/12. The root (7 + √13)/12 is rejected, since it lies outside the range of θ.");
  CHECK_FALSE(maximise(table, {}, counts, std::array{0.3}).parameters[0].solution);
}

TEST_CASE("a uniform's likelihood is 0 below the greatest value, and falls above it", "[algebra]") {
  const Maximum found =
      maximise({{{tree("θ"), 0}}, {{tree("1/θ"), 0, tree("θ")}}}, {}, {.sample = {1, 4, 2}}, std::array{4.0});
  CHECK(found.parameters[0].route == Maximum::Route::edge);
  CHECK(found.parameters[0].argument.english.contains("0 unless θ ≥ max(x). From there on it falls"));
}

TEST_CASE("a statistic's mean and variance are found in closed form", "[algebra]") {
  const Known known = GENERATE(
      Known{"e^(-|x|/θ)/(2θ)", "-∞", "∞", "Σ|x|/n", "θ", "θ^2/n"},
      Known{"e^(-(x - μ)^2/(2θ^2))/sqrt(2πθ^2)", "-∞", "∞", "Σ(x - xbar)^2/n", "(n - 1)θ^2/n", "2(n - 1)θ^4/n^2"},
      Known{"θ e^(-θx)", "0", "∞", "1/xbar", "nθ/(n - 1)", "n^2 θ^2/((n - 1)^2 (n - 2))"},
      Known{"θ x^(θ - 1)", "0", "1", "-n/Σ ln x", "nθ/(n - 1)", "n^2 θ^2/((n - 1)^2 (n - 2))"},
      Known{"1/θ", "0", "θ", "max(x)", "nθ/(n + 1)", "nθ^2/((n + 2)(n + 1)^2)"},
      Known{"e^(θ - x)", "θ", "∞", "min(x)", "θ + 1/n", "1/n^2"},
      Known{"x/θ^2 e^(-x^2/(2θ^2))", "0", "∞", "xbar", "θ sqrt(π/2)", "(4 - π)θ^2/(2n)"},
      Known{"e^(-(ln x - p)^2/2)/(x sqrt(2π))", "0", "∞", "xbar", "e^(p + 1/2)", "(e - 1) e^(2p + 1)/n"},
      Known{"θ^x e^(-θ)/x!", "0", "∞", "xbar", "θ", "θ/n", true},
      Known{"p (1 - p)^(x - 1)", "1", "∞", "Σx", "n/p", "n(1 - p)/p^2", true},
      Known{"C(m, x) p^x (1 - p)^(m - x)", "0", "m", "xbar/m", "p", "p(1 - p)/(n m)", true},
      Known{"1/m", "1", "m", "2xbar - 1", "m", "(m^2 - 1)/(3n)", true});
  INFO(known.density);
  CHECK(is_formula_for(expected_value(known.statement(), tree(known.subject), some_values()), known.mean));
  CHECK(is_formula_for(sampling_variance(known.statement(), tree(known.subject), some_values()), known.variance));
}

TEST_CASE("nothing is claimed of a statistic or an integral that the algebra does not know", "[algebra]") {
  const Statement uniform{{{tree("θ"), 0}}, {{tree("1/θ"), 0, tree("θ")}}};
  CHECK_FALSE(expected_value(uniform, tree("1/xbar"), some_values()));
  CHECK_FALSE(expected_value(uniform, tree("xbar max(x)"), some_values()));
  // Its primitive has a formula, but the integral diverges.
  CHECK(integrate(apply(Kind::integral, {tree("x^θ"), 1, infinity()}), some_values()).is(Kind::integral));
}
