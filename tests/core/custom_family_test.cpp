// A question's own families. Each expected value is worked by hand from the likelihood.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <numbers>

#include "custom.hpp"
#include "estimation/plots.hpp"
#include "json.hpp"
#include "numeric/random.hpp"
#include "table/label_table.hpp"

using namespace bayeskit;
using namespace bayeskit::estimation;
using namespace bayeskit::testing;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

// Fractions and closed forms, with "~" for a decimal.
std::string forms(const ByName<Solved>& estimates) {
  std::string text;
  for (const auto& [name, value] : estimates) {
    text += text.empty() ? "" : ", ";
    text += value.is_exact() ? value.text() : value.closed_form ? print(*value.closed_form).text : "~";
  }
  return text;
}

std::string step_of(const Derivation& derivation, std::string_view name) {
  const DerivationStep& step = *std::ranges::find(derivation, name, &DerivationStep::step);
  std::string text = step.explanation.english;
  for (const Line& line : step.equations) text += '\n' + line.symbols.text + '\n' + line.numbers.text;
  return text;
}

constexpr const char* three_rows =
    R"j("parameters": {"p": [0, 1], "q": [0, 1]}, "probabilities": {"1": "p", "2": "q", "3": "1-p-q"})j";

}  // namespace

TEST_CASE("a custom family's MLE is exact in each of its forms", "[custom]") {
  // clang-format off
  const auto [data, fields, mle] = GENERATE(table<const char*, const char*, const char*>({
      {"[0.5, 1.5, 1, 0.2, 0.3]", R"j("range": [0, 1], "density": [{"on": [1, 2], "is": "1-θ"}, {"on": [0, 1], "is": "θ"}])j", "3/5"},
      // The greatest of θ^−k (1 − θ)^(k − 4) over the four jumps.
      {"[0.2, 0.3, 0.9, 0.5]", R"j("range": [0, 1], "density": [{"on": [0, "θ"], "is": "1/(2θ)"}, {"on": ["θ", 1], "is": "1/(2(1-θ))"}])j", "3/10"},
      {"[2, 3, 5]", R"j("parameter": "σ^2", "density": "(A/σ) e^(-(x-μ)^2/(2σ^2))", "support": ["μ", null], "constants": {"μ": 1}, "normalise": "A")j", "7"},
      {"[1, 2, 3, 3]", R"j("range": [0, "1/3"], "probabilities": {"1": "θ", "2": "2θ", "3": "c"}, "normalise": "c")j", "1/6"},
      {"[1, 3]", R"j("density": "A x e^(-θx)", "support": [0, null], "normalise": "A")j", "1"},
      {"[3, 1, 3, 0, 3, 1, 2, 3]", R"j("range": [0, "1/2"], "probabilities": {"0": "θ^2", "1": "2θ(1-θ)", "2": "θ^2", "3": "1-2θ"})j", "(7 - √13)/12"},
      {"[1, 2]", R"j("cdf": "1 - e^(-θx^4)")j", "2/17"},
      {"[2, 3, 7]", R"j("range": [0, 1], "cdf": "1 - (1-θ)^x", "discrete": true)j", "1/4"},
      {"[2, 4, 8]", R"j("cdf": [{"on": [null, 0], "is": 0}, {"on": [0, "θ"], "is": "(x/θ)^2"}, {"on": ["θ", null], "is": 1}])j", "8"},
      {"[3, 14, 60]", R"j("range": [1, null], "density": "1/θ", "support": [1, "θ"], "discrete": true)j", "60"},
      {"[4]", R"j("range": [1, null], "density": "C(θ, x) 0.3^x 0.7^(θ-x)", "support": [0, "θ"], "discrete": true)j", "13"},
      // ℓ(3) − ℓ(2) = 5 ln 1.5 − 2 > 0, though the mean is halfway.
      {"[2, 3]", R"j("density": "θ^x e^(-θ)/x!", "support": [0, null], "discrete": true, "whole": true)j", "3"},
      {"[2, 3, 7]", R"j("parameters": {"μ": [null, null], "θ": [0, null]}, "density": "e^(-(x-μ)/θ)/θ", "support": ["μ", null])j", "2, 2"},
      {"[1, 2, 4]", normal, "7/3, √14/3"},
      {"[1, 2, 7]", R"j("parameters": {"μ": [null, null], "b": [0, null]}, "density": "exp(-|x-μ|/b)/(2b)")j", "2, 2"},
      {"[1, 2, 4]", R"j("parameters": {"m": [null, null], "h": [0, null]}, "density": "1/(2h)", "support": ["m-h", "m+h"])j", "5/2, 3/2"},
      {"[3, 9, 4]", R"j("parameters": {"a": [null, null], "b": [null, null]}, "density": "1/(b-a+1)", "support": ["a", "b"], "discrete": true)j", "3, 9"},
      {R"j({"counts": {"1": 2, "2": 3, "3": 5, "4": 1}})j",
       R"j("parameters": {"p": [0, 1], "q": [0, 1], "r": [0, 1]}, "probabilities": {"1": "p", "2": "q", "3": "r", "4": "1-p-q-r"})j", "2/11, 3/11, 5/11"},
  }));
  // clang-format on
  CAPTURE(fields);
  CHECK(forms(of(data, fields).mle) == mle);
}

TEST_CASE("a custom family's moments are matched, one for each parameter", "[custom]") {
  const char* steps = R"j("range": [0, 1], "density": [{"on": [0, 1], "is": "θ"}, {"on": [1, 2], "is": "1-θ"}])j";
  CHECK(forms(of("[0.5, 1.5, 1, 0.2, 0.3]", steps).moments) == "4/5");
  CHECK(forms(of("[1, 2, 4]", normal).moments) == "7/3, √14/3");
  CHECK(forms(of("[1, 1, 2, 3, 3]", three_rows).moments) == "2/5, 1/5");
  const Estimate tanks =
      of("[3, 14, 60]", R"j("range": [1, null], "density": "1/θ", "support": [1, "θ"], "discrete": true)j");
  CHECK(tanks.moments.at(0).value.value() == Approx(2 * 77.0 / 3 - 1));
}

TEST_CASE("a maximum on a slanting edge is found", "[custom]") {
  const Estimate result = of(R"j({"counts": {"1": 2, "2": 3}})j", three_rows);
  CHECK(result.mle.at(0).value.value() == Approx(0.4).epsilon(1e-6));
  CHECK(result.mle.at(1).value.value() == Approx(0.6).epsilon(1e-6));
  CHECK(has_note(result, "boundary-maximum"));
}

TEST_CASE("a normaliser without a closed form follows the parameter", "[custom]") {
  // SciPy: minimize_scalar of the negative log-likelihood, with the normaliser by quad.
  const Estimate result =
      of("[0.1, 0.4, 0.3]", R"j("density": "A e^(-θx^2) (1+x)", "support": [0, 1], "normalise": "A")j");
  CHECK(result.mle.at(0).value.value() == Approx(6.7647206).epsilon(1e-6));
}

TEST_CASE("a typed gamma agrees with the built-in one on seeded samples", "[custom]") {
  const std::int64_t seed = GENERATE(1, 2, 3, 4);
  Random random(static_cast<std::uint64_t>(seed));
  const ByName<Given<>> truth{{"shape", 0.5 + 8 * random.uniform()}, {"rate", std::exp(12 * random.uniform() - 6)}};
  const Drawn drawn = draw_sample({Gamma{}, truth, 12, seed});
  const RawData data(drawn.values.begin(), drawn.values.end());
  const Estimate wanted = estimate(data, {Gamma{}});
  const Estimate found = estimate(
      data,
      custom(
          R"j("parameters": {"a": [0, null], "b": [0, null]}, "density": "b^a x^(a-1) e^(-bx)/Γ(a)", "support": [0, null])j"));
  for (std::size_t i = 0; i < 2; ++i) {
    CHECK(found.mle.at(i).value.value() == Approx(wanted.mle[i].value.value()).epsilon(1e-9));
    CHECK(found.moments.at(i).value.value() == Approx(wanted.moments[i].value.value()).epsilon(1e-7));
    CHECK(found.standard_error.at(i).value.value() == Approx(wanted.standard_error[i].value.value()).epsilon(1e-6));
  }
}

TEST_CASE("a typed exponential has the posterior of the built-in one", "[custom]") {
  const Estimate result = of("[1, 2, 4]", R"j("density": "θ e^(-θx)", "support": [0, null], "predictAt": [1],
                                             "prior": {"family": "gamma", "shape": 3, "rate": 2})j");
  CHECK(forms(result.map) == "5/9");
  CHECK(result.posterior_mean.at(0).value.value() == Approx(6.0 / 9));
  CHECK(result.posterior_variance.at(0).value.value() == Approx(6.0 / 81));
  CHECK(result.predictive->at.at(0).probability.value() == Approx(6 * std::pow(9, 6) / 1e7));
  CHECK_THAT(step_of(result.map_derivation, "solution"), ContainsSubstring("(n + α - 1)/"));
}

TEST_CASE("a prior on several parameters gives their joint mode alone", "[custom]") {
  const Estimate result =
      of("[1, 2, 3, 3]", three_rows + std::string(R"j(, "prior": {"family": "custom", "density": "p q"})j"));
  CHECK(forms(result.map) == "1/3, 1/3");
  CHECK(has_note(result, "map-only"));
}

TEST_CASE("where there is no single maximum, a note says why", "[custom]") {
  // clang-format off
  const auto [data, fields, code] = GENERATE(table<const char*, const char*, const char*>({
      {"[1, 2]", R"j("parameters": {"a": [0, null], "b": [0, null]}, "density": "a b e^(-a b x)", "support": [0, null])j", "not-unique"},
      {"[2, 2]", normal, "unbounded-maximum"},
      {"[3]", R"j("range": [1, null], "density": "C(θ, x) 0.5^θ", "support": [0, "θ"], "discrete": true)j", "not-unique"},
      {"[1.5]", R"j("range": [0, 1], "density": [{"on": [0, 1], "is": "θ"}, {"on": [2, 3], "is": "1-θ"}])j", "no-estimate"},
      {"[-10, 10]", R"j("range": [null, null], "density": "1/(π(1 + (x-θ)^2))")j", "not-unique"},
      {"[1, 1]", R"j("density": "θ x^(θ-1)", "support": [0, 1])j", "no-estimate"},
  }));
  // clang-format on
  CAPTURE(fields);
  CHECK(has_note(of(data, fields), code));
}

TEST_CASE("a custom family is derived line by line", "[custom]") {
  const Derivation table = of("[3, 1, 3, 0, 3, 1, 2, 3]", R"j("range": [0, "1/2"],
      "probabilities": {"0": "θ^2", "1": "2θ(1-θ)", "2": "θ^2", "3": "1-2θ"})j")
                               .derivation;
  CHECK_THAT(step_of(table, "solution"),
             ContainsSubstring("12θ² - 14θ + 3 = 0") && ContainsSubstring("(7 + √13)/12 is rejected"));
  const Derivation density = of("[1, 2]", R"j("density": "4θx^3 e^(-θx^4)", "support": [0, null])j").derivation;
  CHECK_THAT(step_of(density, "derivative"), ContainsSubstring("n/θ - Σx⁴") && ContainsSubstring("2/θ - 17"));
  const Derivation edge = of("[1, 2]", R"j("density": "2x/θ^2", "support": [0, "θ"])j").derivation;
  CHECK_THAT(step_of(edge, "solution"), ContainsSubstring("is 0 unless θ ≥ max(x)"));
}

TEST_CASE("samples and profiles follow a family of two parameters", "[custom]") {
  const auto options =
      convert::read<SampleOptions>(json(R"j({"family": "custom", "n": 400, "parameters": {"a": 1, "b": 3},
      "ranges": {"a": [null, null], "b": [null, null]}, "density": "1/(b-a)", "support": ["a", "b"]})j"));
  const std::vector<double> values = draw_sample(options).values;
  CHECK(std::ranges::min(values) == Approx(1).margin(0.05));
  CHECK(std::ranges::max(values) == Approx(3).margin(0.05));

  // With σ at its best, ℓ(μ) = −(n/2)(ln(2π mean (x − μ)²) + 1).
  const Estimation bell(RawData{1, 2, 4}, custom(normal));
  CHECK(bell.likelihood().log_profile(0, 0) == Approx(-1.5 * (std::log(2 * std::numbers::pi * 7) + 1)).epsilon(1e-4));
}

TEST_CASE("formulas that are no distribution are refused", "[custom]") {
  // clang-format off
  const auto [fields, words] = GENERATE(table<const char*, const char*>({
      {R"j("range": [0, 1], "density": [{"on": [0, 1], "is": "θ"}, {"on": [1, 2], "is": "θ"}])j", "must add up to 1"},
      {R"j("range": [0, 1], "density": [{"on": [0, 1], "is": "θ"}, {"on": [0.5, 1.5], "is": "1-θ"}])j", "overlap"},
      {R"j("density": [{"on": [0], "is": "θ"}])j", "options.density[0].on"},
      {R"j("density": [{"on": [0, 1], "is": "λ"}])j", "options.density[0].is"},
      {R"j("density": [])j", "at least one formula"},
      {R"j("cdf": "2 - 2e^(-θx)", "support": [0, null])j", "options.cdf must add up to 1"},
      {R"j("cdf": "x", "density": "1")j", "cdf"},
      {R"j("density": "A θ/x", "support": [0, 1], "normalise": "A")j", "no value of the letter"},
      {R"j("density": "1", "support": [0, 1], "normalise": "θ")j", "options.normalise"},
      {R"j("parameters": {"a": [0, 1], "b": [0, 1], "c": [0, 1], "d": [0, 1]}, "density": "1")j", "limit-exceeded"},
      {R"j("parameters": {"a": [0, 1]}, "parameter": "a", "density": "1")j", "parameters"},
      {R"j("parameters": {"a": [0, 1], "b": [0, "a"]}, "density": "1")j", "options.parameters.b[1]"},
      {R"j("parameters": {"a": [0, 1], "b": [0, 1]}, "density": "a + b", "support": [0, 1])j", "(a, b) ="},
      {R"j("range": [1, null], "density": "1/θ", "support": [0, "θ"], "discrete": true)j", "must add up to 1"},
  }));
  // clang-format on
  CAPTURE(fields);
  CHECK_THAT(failure([&] { of("[0.5]", fields); }), ContainsSubstring(words));
}

TEST_CASE("a posterior with a corner at each observation has its exact mean", "[custom]") {
  // exp(−|θ| − |θ − 1| − |θ − 3|), integrated over its four stretches, with e⁻³ taken out.
  const double e = std::numbers::e;
  const double area = 1 / (3 * e) + (1 - 1 / e) + (1 - 1 / (e * e)) + 1 / (3 * e * e);
  const double moment = -1 / (9 * e) + 1 / e + (2 - 4 / (e * e)) + 10 / (9 * e * e);
  const Estimate result =
      of("[0, 1, 3]", R"j("range": [null, null], "density": "exp(-|x-θ|)/2", "prior": {"family": "flat"})j");
  CHECK(result.posterior_mean.at(0).value.value() == Approx(moment / area).epsilon(1e-11));
}

TEST_CASE("a typed density's path passes through the estimates of each prefix", "[custom]") {
  const char* fields = GENERATE(
      R"j("range": [null, null], "density": "exp(-|x-θ|)/2", "prior": {"family": "normal", "mean": 0, "variance": 4})j",
      R"j("density": "2x/θ^2", "support": [0, "θ"], "prior": {"family": "gamma", "shape": 2, "rate": 1})j");
  CAPTURE(fields);
  const auto options = custom<PlotOptions>(fields);
  // The values drift, so that the posterior leaves its earlier peaks behind.
  const RawData data{0.4, 0.1, 0.4, 6.5, 9.0, 8.25, 9.5, 12.0, 11.0};
  std::vector<std::vector<StoredCell>> rows;
  for (const Label& x : data) rows.push_back({x});
  LabelTable table({"data"}, rows);
  const Path steps = path(table, options);
  for (const int n : {1, 4, 5, 9}) {
    const Estimation prefix(RawData(data.begin(), data.begin() + n), options);
    CHECK(steps.mle[0].value[n] == prefix.mle().at(0).value.value());
    CHECK(steps.map[0].value[n] == prefix.map().at(0).value.value());
    CHECK(steps.posterior_mean[0].value[n].value() ==
          Approx(prefix.posterior_mean().at(0).value.value()).epsilon(1e-9));
  }
}

TEST_CASE("a simulation has a moment estimate just where a sample has one", "[custom]") {
  // The mean is 1 + √θ, so θ = (x − 1)² is a false root for a lone value under 1.
  const auto options = custom<SimulateOptions>(
      R"j("parameter": "θ", "range": [0, null], "density": "exp(-x/(1+sqrt(θ)))/(1+sqrt(θ))", "support": [0, null], "parameters": {"θ": 1}, "n": 1, "repeats": 12)j");
  SampleOptions all = options;
  all.n = 12;
  std::vector<double> expected;
  for (const double x : draw_sample(all).values) {
    if (x > 1) expected.push_back((x - 1) * (x - 1));
  }
  const std::vector<double> found = simulate(options).at(1).values;
  REQUIRE(found.size() == expected.size());
  CHECK(found.size() < 12);
  for (std::size_t i = 0; i < found.size(); ++i) CHECK(found[i] == Approx(expected[i]).epsilon(1e-8));
}
