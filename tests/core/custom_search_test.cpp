// Custom families whose likelihoods are hard to search: with several hills, none, or formulas that leave the range of
// doubles.
#include <array>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numbers>

#include "custom.hpp"
#include "numeric/random.hpp"

using namespace bayeskit;
using namespace bayeskit::estimation;
using namespace bayeskit::testing;
using Catch::Approx;

TEST_CASE("a likelihood that only levels off has no MLE, and a moment that only nears the sample's no estimate",
          "[custom]") {
  // clang-format off
  const auto [data, fields] = GENERATE(table<const char*, const char*>({
      {"[1, 1, 1]", R"j("range": [null, null], "probabilities": {"1": "e^θ/(1+e^θ)", "2": "1/(1+e^θ)"})j"},
      {"[2, 2]", R"j("range": [null, null], "probabilities": {"1": "1/(1+e^(-θ))", "2": "1-1/(1+e^(-θ))"})j"},
      {"[0, 0, 0]", R"j("density": "(1-e^(-θ)) e^(-θx)", "support": [0, null], "discrete": true)j"},
      // These samples have lighter tails than the limit: an exponential, a normal and a Poisson.
      {"[1, 0.9, 1.1]", R"j("density": "(1+x/θ)^(-θ-1)", "support": [0, null])j"},
      {"[12, 15, 19, 11, 13, 17.5]", R"j("parameters": {"a": [0, null], "b": [0, null]}, "density": "a b^a/(x+b)^(a+1)", "support": [0, null])j"},
      {"[0.1, -0.5, 0.7, -0.2]", R"j("density": "Γ((θ+1)/2)/(sqrt(θπ) Γ(θ/2)) (1+x^2/θ)^(-(θ+1)/2)", "support": [null, null])j"},
      {"[2, 3, 2, 3, 2]", R"j("parameters": {"r": [0, null], "p": [0, 1]}, "density": "Γ(x+r)/(Γ(r) x!) p^r (1-p)^x", "support": [0, null], "discrete": true)j"}}));
  // clang-format on
  CAPTURE(fields);
  const Estimate result = of(data, fields);
  CHECK(result.mle.empty());
  CHECK(result.moments.empty());
  CHECK(has_note(result, "no-estimate"));
}

TEST_CASE("a peak is found however large or small its parameter", "[custom]") {
  // clang-format off
  const auto [data, fields, expected] = GENERATE(table<const char*, const char*, double>({
      {"[1e-14, 3e-14]", R"j("density": "θ e^(-θx)", "support": [0, null])j", 5e13},
      {"[1e16, 3e16]", R"j("density": "θ e^(-θx)", "support": [0, null])j", 5e-17},
      {"[1e-9, -3e-9]", R"j("density": "e^(-x^2/(2θ))/sqrt(2πθ)", "support": [null, null])j", 5e-18},
      {"[-9998000, 10002000]", normal, 2000},
      {"[1e-19, 3e-19]", R"j("density": "1/θ", "support": [0, "θ"])j", 3e-19},
      {R"({"counts": {"0": 1, "1": 1e9}})", R"j("range": [null, null], "probabilities": {"0": "1/(1+e^θ)", "1": "e^θ/(1+e^θ)"})j", 9 * std::numbers::ln10}}));
  // clang-format on
  CAPTURE(data);
  CHECK(of(data, fields).mle.at(0).value.value() / expected == Approx(1).epsilon(1e-6));
}

TEST_CASE("two equal peaks with nothing between them are no plateau", "[custom]") {
  const Estimate result =
      of("[0]", R"j("range": [null, null], "density": "e^(-(x-θ)^2/2)/sqrt(2π)", "support": [null, null],
      "prior": {"family": "custom", "density": "e^(-(θ-50)^2/2) + e^(-(θ+50)^2/2)"})j");
  CHECK(result.map.empty());
  CHECK(has_note(result, "not-unique"));
}

TEST_CASE("a sum of exponentials neither overflows nor underflows", "[custom]") {
  // clang-format off
  const auto [data, fields, expected] = GENERATE(table<const char*, const char*, double>({
      // The far value adds −1 to the score, so 2 tanh((2000 − θ)/2) = 1.
      {"[0, 2000, 2000]", R"j("range": [null, null], "density": "e^(θ-x)/(1+e^(θ-x))^2")j", 2000 - std::log(3.0)},
      // Each value can only be from the nearer part.
      {"[-900, -800, 700]", R"j("range": [0, 1], "density": "(θe^(-x^2/2)+(1-θ)e^(-(x-5)^2/2))/sqrt(2π)")j", 2.0 / 3},
      {"[900, 1100]", R"j("density": "(e^(-(x-θ)^2/2)+e^(-(x+θ)^2/2))/sqrt(2π)", "support": [0, null])j", 1000},
      // So far out, the truncation changes nothing.
      {"[1400, 1500]", R"j("density": "θ^x/(x!(e^θ-1))", "support": [1, null], "discrete": true)j", 1450},
      {"[0.9994, 0.9996]", R"j("range": [null, null], "density": "θe^(-θx)/(1-e^(-θ))", "support": [0, 1])j", -2000},
      // A term is 0 at the maximum. The two scores there are (2e^(−x) − 1) = ±1/2.
      {"[0.28768207245178, 1.38629436111989]", R"j("range": [-1, 1], "density": "e^(-x)+θ(2e^(-2x)-e^(-x))", "support": [0, null])j", 0}}));
  // clang-format on
  CAPTURE(fields);
  CHECK(of(data, fields).mle.at(0).value.value() == Approx(expected).epsilon(1e-9).margin(1e-9));
}

TEST_CASE("a likelihood that rises to a 0/0 of its formula has that point as its estimate", "[custom]") {
  // clang-format off
  const auto [data, fields] = GENERATE(table<const char*, const char*>({
      {"[1, 1, 1]", R"j("density": "θ^x/(x!(e^θ-1))", "support": [1, null], "discrete": true)j"},
      {"[0, 0]", R"j("density": "(1-e^(-1/θ)) e^(-x/θ)", "support": [0, null], "discrete": true)j"},
      {"[0, 0]", R"j("probabilities": {"1": "e^(-1/θ)", "0": "1-e^(-1/θ)"})j"},
      {"[0.4, 0.6]", R"j("range": [null, null], "density": "θe^(-θx)/(1-e^(-θ))", "support": [0, 1])j"},
      // These samples have lighter tails than the limit: an exponential and a Poisson.
      {"[1, 0.9, 1.1]", R"j("density": "(1+θx)^(-1/θ-1)", "support": [0, null])j"},
      {"[2, 1, 1, 0, 1]", R"j("density": "Γ(x+1/θ)/(Γ(1/θ) x!) (1+θ)^(-1/θ) (θ/(1+θ))^x", "support": [0, null], "discrete": true)j"}}));
  // clang-format on
  CAPTURE(fields);
  const Estimate result = of(data, fields);
  CHECK(result.mle.at(0).value.value() == 0);
  CHECK_FALSE(has_note(result, "not-unique"));
  for (const auto& moment : result.moments) CHECK(moment.value.value() == 0);
}

TEST_CASE("no point of a fine grid is likelier than the MLE", "[custom]") {
  using LogDensity = double (*)(double);  // of x − θ, up to a constant
  // clang-format off
  const auto [density, log_density] = GENERATE(table<std::string, LogDensity>({
      {"1/(π(1+(x-θ)^2))", [](double z) { return -std::log1p(z * z); }},
      {"6sqrt(3)/(π(3+(x-θ)^2)^2)", [](double z) { return -2 * std::log(3 + z * z); }},
      {"(0.9e^(-(x-θ)^2/2)+0.05e^(-(x-θ)^2/8))/sqrt(2π)", [](double z) { return std::log1p(18 * std::exp(-3 * z * z / 8)) - z * z / 8; }}}));
  // clang-format on
  std::vector<std::vector<double>> samples{
      {117, 117, 180}, {-3.5, 12, 6}, {166, 33, 166, 41, 33.5, 166, 41}, {17.5, 28, 18, 28, 17, 17.5, 28.5}};
  Random random(3);
  for (int i = 0; i < 6; ++i) {
    const double pair = std::round(180 * random.uniform());
    samples.push_back({pair, pair, 180 * random.uniform(), 180 * random.uniform(), 180 * random.uniform()});
  }
  const auto options = custom(R"("range": [null, null], "density": ")" + density + '"');
  for (const std::vector<double>& sample : samples) {
    const auto height = [&](double theta) {
      double total = 0;
      for (const double x : sample) total += log_density(x - theta);
      return total;
    };
    double best = -HUGE_VAL;
    for (int step = -100; step < 3700; ++step) best = std::max(best, height(step / 20.0));
    CAPTURE(density, sample);
    CHECK(height(estimate(RawData(sample.begin(), sample.end()), options).mle.at(0).value.value()) >= best - 1e-9);
  }
}

TEST_CASE("a real peak beside a 0/0 is not taken for it", "[custom]") {
  // θ is where Σ ln(1 + θx) = θ(1 + θ) Σ x/(1 + θx), which θ = 0 solves too.
  const double theta =
      of("[351, 2260]", R"j("density": "(1+θx)^(-1/θ-1)", "support": [0, null])j").mle.at(0).value.value();
  CHECK(theta > 1);
  CHECK(std::log1p(351 * theta) + std::log1p(2260 * theta) ==
        Approx(theta * (1 + theta) * (351 / (1 + 351 * theta) + 2260 / (1 + 2260 * theta))));
}

TEST_CASE("a mixture's larger part goes to the larger cluster", "[custom]") {
  const Estimate result = of("[170, 170.5, 180, 180.5, 181]", R"j("parameters": {"a": [null, null], "b": [null, null]},
      "density": "(0.3e^(-(x-a)^2/2)+0.7e^(-(x-b)^2/2))/sqrt(2π)")j");
  CHECK(result.mle.at(0).value.value() == Approx(170.25));
  CHECK(result.mle.at(1).value.value() == Approx(180.5));
}

TEST_CASE("a mixture's MLE is its highest hill", "[custom]") {
  // The best of EM's ends, from every pair of observations as a start.
  // clang-format off
  const auto [data, a, b] = GENERATE(table<const char*, double, double>({
      {"[13.8, 13.8, 20.2, 22.4, 12.8, 22.9, 21.5, 6.9, 12.7, 21.6, 5.2, 20.1, 5.2, 4]", 21.45, 9.3},
      {"[102.6, 102.3, 100.8, 100.2, 100.7, 102.2, 100.1, 99.5, 100.8, 101, 98.8, 99.8, 101.9, 102, 103.2]", 99.849, 101.402}}));
  // clang-format on
  const Estimate result = of(data, R"j("parameters": {"a": [null, null], "b": [null, null]},
      "density": "(0.2e^(-(x-a)^2/2)+0.8e^(-(x-b)^2/2))/sqrt(2π)")j");
  CHECK(result.mle.at(0).value.value() == Approx(a).epsilon(0).margin(0.01));
  CHECK(result.mle.at(1).value.value() == Approx(b).epsilon(0).margin(0.01));
}

TEST_CASE("a mixture of three parts is tried in other orders", "[custom]") {
  // The best of EM's ends, from 343 starts. The next best is in the opposite order, has a part at the wrong end, or has
  // two parts exchanged.
  // clang-format off
  const auto [data, weights, means] = GENERATE(table<const char*, const char*, std::array<double, 3>>({
      {"[16.3, 17.4, 17.5, 17.8, 18, 18, 18.3, 18.3, 18.5, 18.9, 19.3, 19.8, 19.9, 30.5, 31.4, 31.4, 31.7, 31.8, 31.8, 32.4, 32.6, 32.7, 32.8, 33, 33.3]",
       R"({"p": 0.1, "q": 0.3})", {32.117, 32.117, 18.308}},
      {"[14.7, 15.3, 15.5, 15.7, 15.8, 15.9, 16.6, 16.6, 16.7, 17.1, 18.1, 18.1, 18.7, 20.5, 23.1, 23.6, 24.4, 25.5, 25.6, 26.1, 26.6, 27.1]",
       R"({"p": 0.2, "q": 0.3})", {18.84, 25.25, 16.119}},
      {"[-0.7, -0.3, 0.4, 0.7, 1.9, 1.9, 1.9, 2.8, 2.9, 3.9, 4.3, 6.2, 6.5, 6.8, 7, 7.6, 7.9, 9, 9.4, 9.5, 9.7, 10]",
       R"({"p": 0.25, "q": 0.35})", {0.348, 2.842, 8.149}}}));
  // clang-format on
  const std::string fields = R"j("parameters": {"a": [null, null], "b": [null, null], "c": [null, null]},
      "density": "(p e^(-(x-a)^2/2)+q e^(-(x-b)^2/2)+(1-p-q)e^(-(x-c)^2/2))/sqrt(2π)", "constants": )j";
  const Estimate result = of(data, fields + weights);
  for (std::size_t i = 0; i < means.size(); ++i)
    CHECK(result.mle.at(i).value.value() == Approx(means.at(i)).epsilon(0).margin(0.01));
}

TEST_CASE("a posterior mean counts every hill, and keeps its digits far from 0", "[custom]") {
  // clang-format off
  const auto [data, fields, expected] = GENERATE(table<const char*, const char*, double>({
      // Hills at ±1000, with 3/5 and 2/5 of the area.
      {"[1000]", R"j("density": "(0.6e^(-(x-θ)^2/2)+0.4e^(-(x+θ)^2/2))/sqrt(2π)", "prior": {"family": "flat"})j", 200},
      // Hills at (x ± 50)/2, in the ratio e^(50x).
      {"[0.01]", R"j("density": "e^(-(x-θ)^2/2)/sqrt(2π)", "prior": {"family": "custom", "density": "e^(-(θ-50)^2/2) + e^(-(θ+50)^2/2)"})j", 0.005 + 25 * std::tanh(0.25)},
      {"[1e6]", R"j("density": "e^(-(x-θ)^2/2)/sqrt(2π)", "prior": {"family": "normal", "mean": 0, "variance": 1})j", 5e5}}));
  // clang-format on
  CAPTURE(fields);
  const Estimate result = of(data, R"("range": [null, null], )" + std::string(fields));
  CHECK(result.posterior_mean.at(0).value.value() == Approx(expected).epsilon(1e-9));
}
