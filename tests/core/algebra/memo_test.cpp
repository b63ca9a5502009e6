#include "formula/memo.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>

#include "formula/calculus.hpp"
#include "formula/simplify.hpp"
#include "trees.hpp"

using namespace bayeskit;
using namespace bayeskit::algebra;
using namespace bayeskit::testing;

TEST_CASE("a memo answers only for the very same expression", "[algebra]") {
  Memo<int> memo;
  int runs = 0;
  const auto recall = [&](const Expr& key) { return memo.recall(key, [&] { return ++runs; }); };
  const Expr a = symbol("a"), b = symbol("b");
  CHECK(recall(a + b) == 1);
  CHECK(recall(a + b) == 1);
  CHECK(recall(b + a) == 2);
  CHECK(recall(a + Quantity::ratio(1, 2)) == 3);
  CHECK(recall(a + Quantity::approximate(0.5)) == 4);
  CHECK(recall(Quantity::approximate(0.0)) == 5);
  CHECK(recall(Quantity::approximate(-0.0)) == 6);
}

TEST_CASE("a memo stays right with more keys than slots, and when its work uses it", "[algebra]") {
  Memo<int> memo;
  const auto triangle = [&](const auto& again, int side) -> int {
    return side == 0 ? 0 : memo.recall(side, [&] { return side + again(again, side - 1); });
  };
  for (int side = 0; side < 700; side += 7) CHECK(triangle(triangle, side) == side * (side + 1) / 2);
}

TEST_CASE("earlier work does not show in later results", "[algebra]") {
  CHECK(text_of(simplify(tree("a + b"))) == "a + b");
  CHECK(text_of(simplify(tree("b + a"))) == "b + a");
  CHECK(solve(tree("a - 2b"), tree("a")).roots == Exprs{tree("2b")});
  CHECK(solve(tree("a - 2b"), tree("b")).roots == Exprs{tree("a/2")});
  CHECK(tree_of("ab", {"a", "b"}).is(Kind::multiply));
  CHECK(tree_of("ab", {"ab"}).is(Kind::symbol));
  CHECK(print(observation()).latex == "x");
  CHECK(print(observation(), {.is_indexed = true}).latex == "x_i");
  CHECK(print(observation(), {.variable = "y"}).latex == "y");
}
