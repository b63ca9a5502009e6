// Each mistake and convention is named from the figure that it gives.
#include <catch2/catch_test_macros.hpp>

#include "cases.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

// A Pareto's density has θ^(−shape − 1), so no reading of its exponent gives 1 less than its shape.
TEST_CASE("An exponent is blamed only where the law has one that is 1 less than its parameter", "[homework]") {
  const auto letters = [](std::string_view options) {
    return problem(R"({"kind": "letters", "options": )" + std::string(options) + '}');
  };
  const Address shape = of_parameter("posteriorParameter", "shape");
  CHECK(brief(letters(R"({"family": "exponential", "prior": {"family": "gamma", "shape": "a", "rate": "b"}})"), shape,
              "a + n - 1") == "wrong exponent-as-parameter");
  CHECK(brief(letters(
                  R"({"family": "uniform", "knownMin": 0, "prior": {"family": "pareto", "shape": "a", "scale": "b"}})"),
              shape, "a + n - 1") == "wrong");
}

TEST_CASE("A figure's cause is named", "[homework]") {
  const Value tennis = book("mitchell-playtennis");
  const Value smoothed = with_options(tennis, R"({"alpha": 1})");
  const Value counts = book("manning-13-1-multinomial");
  const Value poisson = book("cs109-gamma-poisson");
  const Value waits = estimating("[2, 3, 7]", R"({"family": "exponential"})");
  const Value letters = problem(R"({"kind": "classify", "options": {"target": "y", "alpha": 2}, "query": {"x": "a"},
    "table": {"x": ["a", "b", "b", "b", "a", "b"], "y": ["A", "A", "A", "A", "B", "B"]}})");
  const Value coin = estimating(R"({"successes": 7, "failures": 3})",
                                R"({"family": "bernoulli", "prior": {"family": "beta", "alpha": 2, "beta": 3}})");
  const auto yes = [](const char* column) { return Address{"likelihood", "Yes", column}; };
  const Address score{"score", "Yes"};
  const Address posterior{"posterior", "Yes"};
  const Address chinese{.step = "likelihood", .label = "China", .level = "Chinese"};
  const Address spread{"parameter", "male", "weight", "variance"};
  const struct {
    const char* expected;
    Value problem;
    Address address;
    const char* typed;
  } rows[] = {
      {"wrong divided-by-all-rows", tennis, yes("Outlook"), "2/14"},
      {"wrong other-class-denominator", tennis, yes("Wind"), "3/5"},
      {"wrong reversed-conditional", tennis, yes("Temperature"), "3/4"},
      {"wrong count-off-by-one", tennis, yes("Outlook"), "1/9"},
      {"wrong prior-left-out", tennis, score, "2/243"},
      {"wrong factor-left-out", tennis, score, "1/42"},
      {"wrong factors-added", tennis, {"product", "Yes"}, "11/9"},
      {"wrong factors-added", tennis, score, "9/14 + 11/9"},
      {"wrong score-as-posterior", tennis, posterior, "1/189"},
      {"wrong likelihood-as-posterior", clues(), {"posterior", "A"}, "21/50"},
      {"wrong evidence-from-marginals", tennis, {"evidence"}, "5/14 * 4/14 * 7/14 * 6/14"},
      {"wrong evidence-without-priors", tennis, posterior, "(1/189) / (2/243 + 36/625)"},
      {"wrong loss-transposed", with(clues(), R"({"loss": {"A": {"B": 1}, "B": {"A": 6}}})"), {"risk", "A"}, "6/15"},
      {"convention no-smoothing", smoothed, yes("Outlook"), "2/9"},
      {"convention laplace-smoothing", tennis, yes("Wind"), "4/11"},
      {"wrong smoothed-numerator-only", smoothed, {"likelihood", "No", "Outlook"}, "4/5"},
      {"wrong alpha-added-once", letters, {"likelihood", "A"}, "(1+2)/(4+2)"},
      {"wrong k-as-classes", smoothed, yes("Temperature"), "4/11"},
      {"wrong smoothed-zero-only", book("mushroom-laplace"), score, "3/5 * 2/3 * 2/3 * 1/5"},
      {"wrong two-for-vocabulary", counts, chinese, "6/10"},
      {"wrong documents-for-words", counts, chinese, "4/9"},
      {"wrong unknown-words-kept", book("jurafsky-predictable"), {"score", "-"}, "3/49130/34"},
      {"wrong absent-words-ignored", book("manning-13-2-bernoulli"), {"score", "China"}, "3/4 * 4/5 * 1/5 * 1/5"},
      {"convention bernoulli-text", counts, {"score", "China"}, "81/15625"},
      {"convention binary-text", book("jurafsky-ex-4-3-multinomial"), {"score", "pos"}, "24/1715"},
      {"convention unclipped-query", book("jurafsky-ex-4-3-binary"), {"score", "pos"}, "48/12005"},
      {"convention log-base-2", book("mushroom"), {"logScore", "Yes"}, "-3.492"},
      {"convention mle-variance", book("wikipedia-person"), spread, "92.19"},
      {"wrong deviation-against-variance", book("wikipedia-person"), spread, "11.09"},
      {"convention unbiased-variance", estimating("[2, 4, 9]", R"({"family": "gaussian"})"),
       of_parameter("mle", "variance"), "13"},
      {"wrong rate-against-mean", waits, of_parameter("mle", "rate"), "4"},
      {"wrong rate-against-mean", waits, of_parameter("mle", "mean"), "1/4"},
      {"convention posterior-mean", poisson, {"map"}, "3"},
      {"convention posterior-mode", poisson, {"posteriorMean"}, "20/7"},
      {"wrong mle-against-map", poisson, {"map"}, "5.5"},
      {"wrong exponent-as-parameter", coin, of_parameter("posteriorParameter", "alpha"), "2 + 7 - 1"},
      {"convention gamma-by-scale", poisson, {"map"}, "20/2.2"},
      {"convention normal-by-deviation", book("mit1805-normal-normal"), {"map"}, "(3/25 + 4/64)/(1/25 + 1/64)"},
      {"convention geometric-from-0", book("baron-geometric"), {"mle"}, "1/5"},
      {"wrong lost-minus-sign", book("coin"), {"mle"}, "7/4"},
  };
  for (const auto& [expected, problem, address, typed] : rows) {
    CAPTURE(typed);
    CHECK(brief(problem, address, typed) == expected);
  }
}

TEST_CASE("A slip further back is traced to its step", "[homework]") {
  const Value tennis = book("mitchell-playtennis");
  CHECK(mark_of(tennis, {"score", "No"}, "5/14 * 3/5 * 1/5 * 4/5 * 3/14").message.english.contains("all classes"));
  CHECK(
      mark_of(tennis, {"score", "Yes"}, "9/14 * 2/9 * 3/9 * 3/9 * 3/10").message.english.contains("Look again at P("));
}

TEST_CASE("Several causes that fit are all named, and none is guessed", "[homework]") {
  const Value tennis = book("mitchell-playtennis");
  const Feedback both = mark_of(tennis, {"likelihood", "Yes", "Outlook"}, "2/5");
  CHECK(both.causes == Briefs{"other-class-denominator", "reversed-conditional"});
  CHECK(both.message.english.contains("Several"));
  CHECK_FALSE(both.tentative);
  CHECK(brief(tennis, {"posterior", "Yes"}, "0.9137") == "wrong");
}

TEST_CASE("A cause that fits two digits is only a possibility", "[homework]") {
  const Feedback mark = mark_of(book("zhou-watermelon-3"), {"score", "是"}, "0.038");
  CHECK(mark.verdict == homework::Verdict::wrong);
  CHECK(mark.tentative == true);
  CHECK(mark.message.english.contains("possibility"));
}
