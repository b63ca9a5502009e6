// When a typed figure counts as the right one.
#include <catch2/catch_test_macros.hpp>
#include <string>

#include "cases.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

Value coin(const std::string& successes, const std::string& n) {
  return estimating(R"({"successes": )" + successes + R"(, "n": )" + n + '}', R"({"family": "bernoulli"})");
}

Value fever() {
  return problem(R"({"kind": "classify", "options": {"target": "y", "preset": "textbook"}, "query": {"t": 37},
    "table": {"t": [36.4, 36.6, 36.8, 36.5, 37.6, 38.1, 37.2, 38.4], "y": ["m", "m", "m", "m", "f", "f", "f", "f"]}})");
}

}  // namespace

TEST_CASE("A figure is the exact value to the digits typed", "[homework]") {
  const struct {
    const char *successes, *n, *typed, *expected;
  } rows[] = {
      {"57", "200", "0.29", "correct"},
      {"57", "200", "0.285", "correct"},
      {"57", "200", "0.30", "wrong"},
      {"3", "7", "0.4286", "correct"},
      {"3", "7", "42.86%", "correct"},
      {"3", "7", "6/14", "correct"},
      {"3", "7", "0,43", "correct"},
      {"3", "7", "0.42857142857142855", "correct"},
      {"3", "7", "4.29×10⁻¹", "correct"},
      {"3", "7", "0.430", "wrong"},
      {"3", "7", "43/100", "wrong"},
      {"3", "7", "-0.43", "wrong"},
      {"3", "7", "0.4", "wrong too-few-digits"},
      {"4", "45", "0.088", "correct truncated"},
      {"1", "3", "１／３", "correct"},
      {"1", "2", "0.5", "correct"},
      {"62", "1e10", "0", "wrong rounded-to-zero"},
      {"62", "1e10", "0.000", "wrong rounded-to-zero"},
  };
  for (const auto& [successes, n, typed, expected] : rows) {
    CAPTURE(successes, n, typed);
    CHECK(brief(coin(successes, n), {"mle"}, typed) == expected);
  }
  CHECK(brief(estimating("[-1, -2]", R"({"family": "gaussian"})"), of_parameter("mle", "mean"), "−1.5") == "correct");
}

TEST_CASE("A score may be short, or a calculation", "[homework]") {
  const Value mushroom = book("mushroom");
  const Address score{"score", "Yes"};
  CHECK(mark_of(mushroom, score, "0.088").message.english.contains("truncated"));
  CHECK(briefs(mushroom, {{score, "0.09"}, {{"posterior", "Yes"}, "0.6"}}) ==
        Briefs{"correct", "wrong too-few-digits"});
  CHECK(verdict(mushroom, score, "0.07") == "wrong");
  for (const char* typed :
       {"3/5 × 2/3 × 2/3 × 1/3", "0.6*0.67*0.67*0.33", "0.6 · 0.667² · 0.33", "0.0862", "exp(ln 4 - ln 45)"}) {
    CAPTURE(typed);
    CHECK(verdict(mushroom, score, typed) == "correct");
  }
}

TEST_CASE("A density too small for a double is not 0", "[homework]") {
  const Value far = problem(R"({"kind": "classify", "table": {"x": [0, 2, 99, 101], "y": ["a", "a", "b", "b"]},
    "options": {"target": "y", "columns": {"x": "gaussian"}}, "query": {"x": 41}})");
  CHECK(verdict(far, {"likelihood", "a"}, "1.46e-348") == "correct");  // e^-800 / √(2π)
  CHECK(verdict(far, {"posterior", "b"}, "0") == "wrong");
  const homework::Solution solution = solution_of(far);
  CHECK(marks_of(far, answers_of(solution)).score == solution.steps.size());
}

TEST_CASE("An unreadable answer says where reading stopped", "[homework]") {
  for (const auto& [typed, position] : std::initializer_list<std::pair<const char*, std::size_t>>{
           {"two thirds", 0}, {"1/3 or so", 4}, {"(1/3", 4}, {"1/0", 1}, {"9^9^9", 1}, {"", 0}, {"alert(1)", 0}}) {
    CAPTURE(typed);
    const Feedback mark = mark_of(book("mushroom"), {"score", "Yes"}, typed);
    CHECK(mark.verdict == homework::Verdict::unreadable);
    CHECK(mark.position == position);
    CHECK(mark.score == 0);
  }
}

TEST_CASE("Correct means close to the truth, on every side of a line", "[homework]") {
  const Value counts =
      estimating("[20, 22]", R"({"family": "poisson", "prior": {"family": "gamma", "shape": 2, "rate": 1}})");
  const struct {
    Value problem;
    Address address;
    Briefs right, wrong;
  } rows[] = {
      {fever(), {"posterior", "m"}, {"0.32"}, {"0.95", "0.948", "0.11", "0.38"}},
      {clues(),
       {"posterior", "A"},
       {"14/15 (0.933)", "about 93%", "约 0.93", "14/15 ≈ 0.9", "0.21/0.225 = 0.933", "1 - 0.067"},
       {"0.91", "0.95", "1 - 0.061"}},
      {counts, {"posteriorMean"}, {"15", "14.6", "44/3 = 14.7"}, {"42/3 = 14", "14", "44/3 = 14", "42/3 = 14.7"}},
  };
  for (const auto& [problem, address, right, wrong] : rows) {
    for (const Briefs* group : {&right, &wrong}) {
      for (const std::string& typed : *group) {
        CAPTURE(typed);
        CHECK(verdict(problem, address, typed) == (group == &right ? "correct" : "wrong"));
      }
    }
  }
  CHECK(brief(counts, {"posteriorMean"}, "44/3 = 41.7") == "wrong unequal-sides");
}

// With the mean 36.6 and the deviation 0.17 the density is 0.1473, where the exact ones give 0.1056.
TEST_CASE("Early rounding is carried where it is written down, and named where it is not", "[homework]") {
  const TypedAnswer density{{"likelihood", "m"}, "0.1473"};
  CHECK(briefs(fever(), {density}) == Briefs{"wrong early-rounding"});
  CHECK(briefs(fever(), {{{"parameter", "m", "t", "mean"}, "36.6"},
                         {{"parameter", "m", "t", "standardDeviation"}, "0.17"},
                         density}) == Briefs{"correct", "correct", "carried early-rounding"});
}

TEST_CASE("Strict rounding accepts only what is shown", "[homework]") {
  const Value strict = with(book("mushroom"), R"({"rounding": "strict"})");
  const Address score{"score", "Yes"};
  CHECK(brief(book("mushroom"), score, "0.0862") == "correct rounded-steps");
  CHECK(brief(strict, score, "0.0862") == "wrong early-rounding");
  CHECK(verdict(strict, score, "0.6 × 0.66 × 0.66 × 0.33 = 0.0862") == "correct");
  CHECK(verdict(strict, score, "0.089") == "correct");
  CHECK(failure([&] { solution_of(with(strict, R"({"rounding": "strcit"})")); }).contains("problem.rounding"));
}

TEST_CASE("The MLE among hypotheses is one of them", "[homework]") {
  const Value dice = estimating(R"({"successes": 3, "failures": 0})", R"({"family": "bernoulli",
    "prior": {"family": "hypotheses", "values": ["1/6", 0.1, 0.3], "probabilities": [0.9, 0.09, 0.01]}})");
  CHECK(brief(dice, {"mle"}, "0.3") == "correct");
  CHECK(brief(dice, {"mle"}, "1") == "wrong");
  CHECK(brief(dice, {"mle"}, "1/6") == "wrong mle-against-map");
}
