// Exam questions, each with its book's answer in two forms and a plausible wrong one.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "cases.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

struct Exam {
  std::string problem;
  Address step;
  std::array<std::string, 2> right;
  std::string wrong;
  std::string mark = "wrong";  // how that one's brief starts
};

constexpr const char* coins = R"j({"kind": "given", "letters": ["k", "n"], "priors": {"fair": "k/(k+1)"},
    "likelihoods": {"heads": {"fair": "(1/2)^n", "double": 1}}, "query": {"heads": "yes"}})j";
constexpr const char* two_bells =
    R"j({"kind": "given", "letters": {"μ1": [0, 1], "μ2": [2, 3], "σ": [0.5, 2], "p": [0, 1]},
    "priors": {"A": "p"}, "likelihoods": {"x": {"A": {"family": "gaussian", "mean": "μ1", "variance": "σ^2"},
                                                "B": {"family": "gaussian", "mean": "μ2", "standardDeviation": "σ"}}}})j";
constexpr const char* ramps = R"j({"kind": "given", "priors": {"A": "1/3"}, "likelihoods": {"x": {
    "A": {"density": "2x", "support": [0, 1]}, "B": {"density": "2 - 2x", "support": [0, 1]}}}})j";
constexpr const char* two_columns = R"j({"kind": "given", "priors": {"A": "1/4"}, "likelihoods": {
    "u": {"A": {"family": "gaussian", "mean": 0, "variance": 1}, "B": {"family": "gaussian", "mean": 2, "variance": 1}},
    "v": {"A": {"family": "gaussian", "mean": 0, "variance": 1}, "B": {"family": "gaussian", "mean": 1, "variance": 1}}}})j";
constexpr const char* bernoulli_counts =
    R"j({"kind": "counts", "features": "bernoulli", "prior": {"family": "beta", "alpha": "a", "beta": "b"}})j";
constexpr const char* categorical_counts = R"j({"kind": "counts", "features": "categorical",
    "prior": {"family": "dirichlet", "alpha": "α"}, "classPrior": {"family": "dirichlet", "alpha": 2}})j";
constexpr const char* gamma_poisson = R"j({"kind": "estimate", "data": [20, 22], "of": "2λ",
    "options": {"family": "poisson", "prior": {"family": "gamma", "shape": 2, "rate": 1}}})j";
constexpr const char* surd = R"j({"kind": "estimate", "data": [3, 1, 3, 0, 3, 1, 2, 3], "options": {"family": "custom",
    "parameter": "θ", "range": [0, "1/2"], "probabilities": {"0": "θ^2", "1": "2θ(1-θ)", "2": "θ^2", "3": "1-2θ"}}})j";

std::vector<Exam> exams() {
  // clang-format off
  return {
      {surd, {"mle"}, {"(7 - √13)/12", "0.2829"}, "(7 + √13)/12"},
      {R"j({"kind": "estimate", "data": [3, 14, 60], "options": {"family": "custom", "parameter": "θ", "range": [1, null],
           "density": "1/θ", "support": [1, "θ"], "discrete": true}})j", {"mle"}, {"60", "120/2"}, "151/3"},
      {R"j({"kind": "estimate", "data": [12], "options": {"family": "custom", "parameter": "θ", "range": [10, 20], "density": "1",
           "support": ["θ - 1/2", "θ + 1/2"], "prior": {"family": "flat"}}})j", {"posterior"}, {"U(11.5, 12.5)", "Uniform(23/2, 25/2)"}, "U(10, 20)"},
      {gamma_poisson, {.step = "posteriorMean", .of = "2λ"}, {"88/3", "29.33"}, "44/3"},
      // E λ² = α(α + 1)/β² under Gamma(44, 3), and E 1/λ = β/(α − 1).
      {gamma_poisson, {.step = "posteriorMean", .of = "λ^2"}, {"220", "44*45/9"}, "1936/9", "wrong function-of-the-mean"},
      {gamma_poisson, {.step = "posteriorMean", .of = "1/λ"}, {"3/43", "0.06977"}, "3/44", "wrong function-of-the-mean"},
      {gamma_poisson, {.step = "mle", .of = "e^(-λ)"}, {"e^(-21)", "7.583e-10"}, "21"},
      {coins, {"posterior", "fair"}, {"k/(k + 2^n)", "k 2^(-n)/(k 2^(-n) + 1)"}, "k/((k+1) 2^n)", "wrong"},
      {R"j({"kind": "given", "loss": {"A": {"B": 10}, "B": {"A": 1}}})j", {"threshold", "A"}, {"10/11", "0.909"}, "1/11", "wrong loss"},
      // Rejecting costs 1/4, against an error's 1.
      {R"j({"kind": "given", "priors": {"A": 0.5, "B": 0.5}, "loss": {"A": {"B": 1}, "B": {"A": 1}, "reject": {"A": 0.25, "B": 0.25}}})j",
       {"threshold", "B"}, {"3/4", "75%"}, "1/2"},
      {R"j({"kind": "given", "letters": ["a", "b"], "loss": {"A": {"B": "a"}, "B": {"A": "b"}}})j",
       {"threshold", "A"}, {"a/(a + b)", "1 - b/(a + b)"}, "b/(a + b)", "wrong loss"},
      {two_bells, {"boundary"}, {"(μ1 + μ2)/2 + σ^2 ln(p/(1-p))/(μ2 - μ1)", "(μ2^2 - μ1^2 + 2σ^2 (ln p - ln(1-p)))/(2(μ2 - μ1))"},
       "(μ1 + μ2)/2", "wrong prior-left-out"},
      {R"j({"kind": "given", "letters": ["a", "b"], "priors": {"A": "1/2"}, "likelihoods": {"x": {
           "A": {"density": "1/(π(1 + (x-a)^2))"}, "B": {"density": "1/(π(1 + (x-b)^2))"}}}})j", {"boundary"}, {"(a + b)/2", "a + (b - a)/2"}, "a + b"},
      // 2x/3 = 2(2 − 2x)/3, and the errors are (1/3)(4/9) + (2/3)(1/9).
      {ramps, {"boundary"}, {"2/3", "0.667"}, "1/2", "wrong prior-left-out"},
      {ramps, {"errorRate"}, {"2/9", "0.2222"}, "5/9", "wrong errors-without-priors"},
      {R"j({"kind": "given", "priors": {"A": "1/3"}, "query": {"x": 0.25}, "likelihoods": {"x": {"A": {"density": "c x", "support": [0, 1], "normalise": "c"},
           "B": {"family": "uniform", "min": 0, "max": 1}}}})j", {"posterior", "A"}, {"1/5", "0.2"}, "1/3"},
      {R"j({"kind": "classify", "options": {"target": "c", "columns": {"x1": "gaussian", "x2": "gaussian"}}, "table": {
           "x1": [0, 0, 2, 2, 4, 4, 6, 6], "x2": [0, 2, 0, 2, 4, 6, 4, 6], "c": ["A", "A", "A", "A", "B", "B", "B", "B"]}})j",
       {"boundary"}, {"x₁ + x₂ = 6", "x2 = 6 - x1"}, "x1 + x2 = 3"},
      {two_columns, {"boundary"}, {"2u + v = 5/2 - ln 3", "y = 1.401 - 2x"}, "2u + v = 5/2", "wrong prior-left-out"},
      {bernoulli_counts, {"logLikelihood"}, {"Σ_c {N_c log π_c + Σ_m [N_mc log μ_mc + (N_c - N_mc) log(1 - μ_mc)]}",
       R"(\sum_{n=1}^{N} \sum_c y_{nc} (\ln \pi_c + \sum_m (x_{nm} \ln \mu_{mc} + (1 - x_{nm}) \ln(1 - \mu_{mc}))))"}, "Σ_c N_c ln π_c + Σ_c Σ_m N_mc ln μ_mc"},
      {categorical_counts, {"logLikelihood"}, {"Σ_c (N_c ln π_c + Σ_m Σ_k N_mck ln μ_mck)", "sum_c N_c ln pi_c + sum_{c,m,k} N_mck ln mu_mck"}, "N_c ln π_c + N_mck ln μ_mck"},
      {bernoulli_counts, of_parameter("mle", "π"), {"N_c/N", "N_c/Σ_c N_c"}, "1/C"},
      {bernoulli_counts, of_parameter("mle", "μ"), {"N_mc/N_c", "(Σ_n y_nc x_nm)/(Σ_n y_nc)"}, "N_mc/N", "wrong divided-by-all-rows"},
      {bernoulli_counts, of_parameter("map", "μ"), {"(N_mc + a - 1)/(N_c + a + b - 2)", "1 - (N_c - N_mc + b - 1)/(N_c + a + b - 2)"}, "N_mc/N_c", "wrong mle-against-map"},
      {categorical_counts, of_parameter("map", "μ"), {"(N_mck + α - 1)/(N_c + K(α - 1))", "(N_mck + α - 1)/Σ_k (N_mck + α - 1)"}, "(N_mck + α - 1)/(N_c + α - 1)"},
      {categorical_counts, of_parameter("map", "π"), {"(N_c + 1)/(N + C)", "(1 + N_c)/Σ_c (N_c + 1)"}, "(N_c + 1)/(N + 2)"},
  };
  // clang-format on
}

std::string line_of(const char* text, std::string_view key) {
  for (const homework::SolvedStep& step : solution_of(problem(text)).steps) {
    if (step.prompt.key == key) return step.working.text;
  }
  return "no such step";
}

}  // namespace

TEST_CASE("an exam question takes its answer in two forms, and not a plausible wrong one", "[given]") {
  for (const Exam& exam : exams()) {
    CAPTURE(exam.problem, exam.step.step, exam.right[0]);
    const Value posed = problem(exam.problem);
    for (const std::string& right : exam.right) CHECK(brief(posed, exam.step, right) == "correct");
    CHECK_THAT(brief(posed, exam.step, exam.wrong), Catch::Matchers::StartsWith(exam.mark));
  }
}

TEST_CASE("the solution of each such question passes its own marking", "[given]") {
  std::string last;
  for (const Exam& exam : exams()) {
    if (std::exchange(last, exam.problem) == exam.problem) continue;
    CAPTURE(exam.problem);
    const Value posed = problem(exam.problem);
    const std::vector<TypedAnswer> answers = answers_of(solution_of(posed));
    REQUIRE_FALSE(answers.empty());
    CHECK(verdicts(posed, answers) == Briefs(answers.size(), "correct"));
  }
}

TEST_CASE("a solution shows how each number is reached", "[given]") {
  CHECK_THAT(line_of(surd, "mle θ"), ContainsSubstring("(7 - √13)/12 ≈ 0.2829"));
  CHECK_THAT(line_of(gamma_poisson, "posteriorParameter shape"), ContainsSubstring("Σx + α"));
  CHECK_THAT(line_of(ramps, "classErrorRate A"), ContainsSubstring("∫[0, 2/3] 2x dx = 4/9"));
  CHECK_THAT(line_of(coins, "posterior fair"), ContainsSubstring("2^n"));
  CHECK_THAT(line_of(two_bells, "boundary"), ContainsSubstring("ln"));
  CHECK(solution_of(problem(two_bells)).question.documents.markdown.english.contains("N(μ2, σ²)"));
}

TEST_CASE("an error in letters is carried forward", "[given]") {
  CHECK(verdicts(problem(coins), {{{"prior", "fair"}, "1/(k+1)"}, {{"score", "fair"}, "2^(-n)/(k+1)"}}) ==
        Briefs{"wrong", "carried"});
}

TEST_CASE("a question that cannot be posed is refused with its place", "[given]") {
  // clang-format off
  const auto [base, fields, words] = GENERATE(table<const char*, const char*, const char*>({
      {coins, R"j({"letters": ["k"]})j", "likelihoods.heads.fair"},
      {coins, R"j({"letters": ["k", "x"]})j", "letters other than x"},
      {coins, R"j({"letters": {"k": [3, 1], "n": [1, 9]}})j", "letters.k"},
      {coins, R"j({"priors": {"fair": "k + 1"}})j", "priors.fair"},
      {ramps, R"j({"likelihoods": {"x": {"A": {"density": "x", "support": [0, 1]}, "B": 1}}})j", "It comes to 0.5"},
      {ramps, R"j({"likelihoods": {"x": {"A": {"density": "2x", "suport": [0, 1]}, "B": 1}}})j", "support"},
      {categorical_counts, R"j({"prior": {"family": "beta", "alpha": 2, "beta": 2}})j", "prior.family"},
      {bernoulli_counts, R"j({"prior": {"family": "beta", "alpha": "N", "beta": 2}})j", "prior.alpha"},
      {gamma_poisson, R"j({"of": "2θ"})j", "problem.of"},
  }));
  // clang-format on
  CHECK_THAT(failure([&] { solution_of(with(problem(base), fields)); }), ContainsSubstring(words));
  CHECK(verdict(problem(bernoulli_counts), {"logLikelihood"}, "Σ N_c") == "unreadable");
}
