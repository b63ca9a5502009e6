#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <numbers>

#include "convert/homework.hpp"
#include "estimation/plots.hpp"
#include "estimation/report.hpp"
#include "estimation/scan.hpp"
#include "numeric/quadrature.hpp"

using namespace bayeskit;
using namespace bayeskit::estimation;
using Catch::Matchers::WithinRel;

TEST_CASE("a scan of any length agrees with a plain loop", "[estimation]") {
  Random random(1);
  std::vector<double> values;
  double sum = 0;
  while (values.size() < 40) {
    sum += values.emplace_back(std::exp(20 * random.uniform() - 10));
    const Scan all = scan(values);
    CHECK(all.least == std::ranges::min(values));
    CHECK(all.greatest == std::ranges::max(values));
    CHECK_THAT(all.moments.summary().sum(), WithinRel(sum, 1e-13));
    std::vector<double> logarithms(values.size());
    take_logarithms(values, all.least, logarithms.data());
    for (std::size_t i = 0; i < values.size(); ++i) CHECK_THAT(logarithms[i], WithinRel(std::log(values[i]), 1e-15));
  }
}

TEST_CASE("quantiles match their closed forms far into the tails", "[estimation]") {
  const double p = GENERATE(1e-9, 0.025, 0.4, 0.975);
  CHECK_THAT(beta_quantile(0.3, 1, p), WithinRel(std::pow(p, 1 / 0.3), 1e-12));
  CHECK_THAT(beta_quantile(1, 1e12, p), WithinRel(-std::expm1(std::log1p(-p) / 1e12), 1e-9));
  CHECK_THAT(gamma_quantile(1, p), WithinRel(-std::log1p(-p), 1e-12));
  CHECK_THAT(student_quantile(1, p), WithinRel(-1 / std::tan(std::numbers::pi * p), 1e-12));
}

TEST_CASE("an integral is found at any scale, and divergence is seen", "[estimation]") {
  constexpr std::array<double, 2> positive{0, HUGE_VAL};
  const double rate = GENERATE(1e-12, 1.0, 1e12);
  const Integral exponential([=](double x) { return rate * std::exp(-rate * x); }, positive);
  CHECK_THAT(exponential.value, WithinRel(1, 1e-12));
  CHECK_THAT(exponential.quantile(0.5), WithinRel(std::numbers::ln2 / rate, 1e-10));
  CHECK_FALSE(Integral([=](double x) { return 1 / (rate + x); }, positive).converges());
}

TEST_CASE("a pole is integrated however little of it doubles resolve", "[estimation]") {
  const double power = GENERATE(0.002, 0.05, 0.5);
  const double end = GENERATE(0.0, 1.0, -37.5);
  const Integral pole([=](double x) { return power * std::pow(end - x, power - 1); }, std::array{end - 1, end});
  CHECK(pole.converges());
  CHECK_THAT(pole.value, WithinRel(1, 1e-9));
  CHECK_THAT(end - pole.quantile(0.01), WithinRel(std::pow(0.99, 1 / power), 1e-7));
  CHECK(Integral([=](double x) { return std::pow(end - x, -1 - power); }, std::array{end - 1, end}).diverges());
}

TEST_CASE("a coin is estimated through structs alone", "[estimation]") {
  const Estimate coin = estimate(SampleSummary{.successes = 7, .failures = 3}, {Bernoulli{}, BetaPrior{2, 2}});
  CHECK(find(coin.mle, "p")->text() == "7/10");
  CHECK(find(coin.map, "p")->text() == "2/3");
  CHECK_THROWS_AS((BetaPrior{0, 2}), Error);
}

TEST_CASE("a uniform's MLE is its greatest value, whether it is named or written out", "[estimation]") {
  const CustomFamily written{
      .parameter = "max", .range = RawData{0, Label()}, .density = "1/max", .support = RawData{0, "max"}};
  for (const FamilyOptions& family : {FamilyOptions(Uniform{.known_min = 0}), FamilyOptions(written)}) {
    const Estimation estimation(RawData{1, "1/3", 5, 2}, {family, FlatPrior{}});
    CHECK(find(estimation.mle(), "max")->text() == "5");
    // The posterior is Pareto(3, 5).
    CHECK_THAT(find(report(estimation).posterior_mean, "max")->value(), WithinRel(7.5, 1e-10));
    CHECK(curves(estimation)[0].posterior.size() >= 200);
  }
}

TEST_CASE("under a flat prior every family's MAP is its MLE, however few the values", "[estimation]") {
  const RawData data = GENERATE(RawData{0}, RawData{1, 1}, RawData{1, 0, 1, 1, 0});
  for (const FamilyOptions& family :
       std::vector<FamilyOptions>{Bernoulli{}, Categorical{}, Gaussian{}, Exponential{}, Poisson{}, Uniform{}}) {
    const Estimation estimation(data, {.family = family, .prior = FlatPrior{}, .predict_at = RawData{data[0]}});
    const Estimate result = report(estimation);
    for (const std::string& name : estimation.parameters()) CHECK(find(result.map, name) == find(result.mle, name));
    CHECK(curves(estimation).size() == estimation.parameters().size());
  }
}

TEST_CASE("letters and given problems are worked", "[estimation]") {
  const Value options = Value::object({{"family", "custom"},
                                       {"parameter", "t"},
                                       {"range", Value::list({0, nullptr})},
                                       {"density", "1/t"},
                                       {"support", Value::list({0, "t"})}});
  const Value letters = Value::object({{"kind", "letters"}, {"options", options}});
  const homework::Worksheet sheet = convert::read_problem(letters).worked({.prose = true});
  CHECK(sheet.steps[homework::Address{"mle"}.require(sheet)].formula.text == "max(x)");

  const auto uniform = [](int min, int max) {
    return Value::object({{"family", "uniform"}, {"min", min}, {"max", max}});
  };
  const Value x = Value::object({{"A", uniform(0, 3)}, {"B", uniform(2, 4)}});
  const Value given = Value::object(
      {{"kind", "given"}, {"priors", Value::object({{"A", 0.5}})}, {"likelihoods", Value::object({{"x", x}})}});
  CHECK(convert::read_problem(given).worked({.slips = true, .prose = true}).steps.back().value.text() == "1/6");
}
