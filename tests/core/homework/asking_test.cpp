// A problem's own `ask`.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>

#include "cases.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

namespace {

Value poisson(const std::string& ask, const std::string& kind = R"("letters")") {
  return problem(R"({"options": {"family": "poisson"}, "kind": )" + kind + R"(, "ask": )" + ask + '}');
}

Briefs asked_in(const Value& posed) {
  Briefs keys;
  for (const homework::SolvedStep& step : solution_of(posed).steps) {
    if (!step.prompt.supplement) keys.push_back(step.prompt.key);
  }
  return keys;
}

}  // namespace

TEST_CASE("A problem asks about a formula in the sample, or in the parameter", "[homework]") {
  const Value posed = poisson(R"([{"step": "mle", "of": "2λ"}, {"step": "expectedValue", "of": "4x̄^2"}, "bias"])");
  CHECK(asked_in(posed) == Briefs{"mle rate 2λ", "bias rate", "expectedValue rate 4x̄^2"});
  CHECK_THAT(solution_of(posed).question.text.english,
             EndsWith("Find the maximum-likelihood estimator of 2λ, the bias of the estimator and the mean of the "
                      "estimator 4x̄^2."));
  // E[x̄²] = Var(x̄) + E[x̄]².
  CHECK(verdicts(posed, {{{.step = "mle", .of = "2λ"}, "2x̄"},
                         {{.step = "expectedValue", .of = "4x̄^2"}, "4λ/n + 4λ^2"},
                         {{.step = "expectedValue", .of = "4x̄^2"}, "4λ^2"}}) == Briefs{"correct", "correct", "wrong"});
}

TEST_CASE("A problem asks about a named estimator, and about a function with data", "[homework]") {
  CHECK(asked_in(poisson(R"([{"step": "bias", "of": "moments"}, {"step": "mle"}])")) ==
        Briefs{"mle rate", "bias rate moments"});
  const Value posed = poisson(R"([{"step": "mle", "of": "2λ"}])", R"("derivation", "data": [1, 2, 6])");
  CHECK(asked_in(posed) == Briefs{"mle 2λ"});
  CHECK(solution_of(posed).steps.back().answer == "6");
}

TEST_CASE("An entry of ask that fits no step is refused", "[homework]") {
  for (const char* entry : {R"({"step": "mle", "of": "2q"})", R"({"step": "variance", "of": "2λ"})",
                            R"({"step": "bias", "of": "map"})", R"({"step": "mle", "of": ""})"}) {
    CHECK_THAT(failure([&] { solution_of(poisson('[' + std::string(entry) + ']')); }),
               StartsWith("invalid-option: problem.ask[0].of must be"));
  }
  CHECK_THAT(failure([] { solution_of(poisson(R"([{"step": "mel", "of": "2λ"}])")); }),
             StartsWith("invalid-option: problem.ask[0] must be a step of this problem"));
}
