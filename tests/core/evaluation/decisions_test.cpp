// Boundaries and error rates of given models, against values worked out on paper.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "../classifier/models.hpp"
#include "convert/classifier.hpp"
#include "evaluation/decisions/boundary.hpp"
#include "evaluation/decisions/error_rate.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

using Texts = std::vector<std::string>;

// Φ(−2) and Φ(−10), from tables.
constexpr double tail_2 = 0.022750131948179195, tail_10 = 7.619853024160527e-24;

GivenDistribution law(const char* family, ByName<Label> figures) { return {std::move(figures), family}; }
GivenDistribution normal(double mean, double variance) {
  return law("gaussian", {{"mean", mean}, {"variance", variance}});
}
GivenDistribution uniform(double min, double max) { return law("uniform", {{"min", min}, {"max", max}}); }

struct Decided {
  decisions::Boundary boundary;
  decisions::ErrorRates rates;

  [[nodiscard]] Texts points() const {
    Texts texts;
    for (const auto& point : boundary.points) texts.push_back(point.at.is_exact() ? point.at.text() : "inexact");
    return texts;
  }
};

Decided decide(const GivenDistribution& a, const GivenDistribution& b, double prior = 0.5, const char* loss = "{}") {
  const auto model = Model::from_probabilities(
      {{{"A", prior}}, {{"x", {{"A", a}, {"B", b}}}}, {.loss = convert::read<Costs>(json(loss))}});
  const decisions::Question question = decisions::question_of(*model);
  return {decisions::boundary(question), error_rates(question.rule, question.features)};
}

Catch::Approx near(double number, double margin = 5e-11) { return Catch::Approx(number).epsilon(0).margin(margin); }

}  // namespace

TEST_CASE("A tiny error rate keeps its digits, in any units", "[decisions]") {
  CHECK(decide(normal(1e6, 1e-6), normal(1e6 + 0.02, 1e-6)).rates.overall.value() / tail_10 == near(1, 5e-5));
}

TEST_CASE("A loss moves the boundary as a prior would", "[decisions]") {
  const Decided plain = decide(normal(0, 1), normal(4, 1), 0.75);
  REQUIRE(plain.points() == Texts{"inexact"});
  CHECK(plain.boundary.points[0].at.value() == near(2 + std::log(3) / 4));
  const Decided balanced = decide(normal(0, 1), normal(4, 1), 0.75, R"({"A": {"B": 3}, "B": {"A": 1}})");
  CHECK(balanced.points() == Texts{"2"});
  CHECK(balanced.rates.expected_loss->value() == near(1.5 * tail_2));
}

TEST_CASE("A region far thinner than either class is found", "[decisions]") {
  // The narrow class only just wins, around x = 4/3, where the log ratio of the densities peaks at ln 2 + 1/6.
  const double odds = std::exp(-(std::numbers::ln2 + 1.0 / 6) + 1e-8);
  const double half = std::sqrt(8.0 / 3 * 1e-8);
  const auto points = decide(normal(1, 1), normal(0, 4), odds / (1 + odds)).boundary.points;
  REQUIRE(points.size() == 2);
  CHECK(points[0].at.value() == near(4.0 / 3 - half, 5e-9));
  CHECK(points[1].at.value() == near(4.0 / 3 + half, 5e-9));
}

TEST_CASE("Uniforms are exact, and no region lies where no class can", "[decisions]") {
  const Decided overlapping = decide(uniform(0, 3), uniform(2, 4));
  Texts regions;
  for (const auto& [from, to, decision] : overlapping.boundary.regions)
    regions.push_back(format_number(from) + decision.string + format_number(to));
  CHECK(regions == Texts{"0A2", "2B4"});
  CHECK(overlapping.rates.overall.text() == "1/6");
  CHECK(decide(uniform(0, 1), uniform(2, 3)).points().empty());
}

TEST_CASE("Waiting times and counts have their boundaries and error rates", "[decisions]") {
  const Decided waits = decide(law("exponential", {{"rate", 2}}), law("exponential", {{"rate", 1}}));
  REQUIRE(waits.points().size() == 1);
  CHECK(waits.boundary.points[0].at.value() == near(std::numbers::ln2));
  CHECK(waits.rates.overall.value() == near(3.0 / 8));
  const Decided counts = decide(law("poisson", {{"rate", 1}}), law("poisson", {{"rate", 3}}));
  CHECK(counts.points() == Texts{"2"});
  CHECK(counts.rates.overall.value() == near((1 - 2 / std::numbers::e + 4 * std::exp(-3)) / 2));
  const auto coin = [](const char* p) { return law("binomial", {{"trials", 3}, {"p", p}}); };
  CHECK(decide(coin("1/4"), coin("3/4")).rates.overall.text() == "5/32");
}

TEST_CASE("A decision that is no class has its own region and rate", "[decisions]") {
  const auto [boundary, rates] =
      decide(uniform(0, 2), uniform(1, 3), 0.5, R"({"A": {"B": 1}, "B": {"A": 1}, "reject": {"A": 0.2, "B": 0.2}})");
  Texts decisions;
  for (const auto& region : boundary.regions) decisions.push_back(region.decision.string);
  CHECK(decisions == Texts{"A", "reject", "B"});
  CHECK(Texts{rates.overall.text(), rates.undecided.text(), rates.expected_loss->text()} == Texts{"0", "1/2", "1/10"});
}

TEST_CASE("A given family takes its own setting, and no other key", "[decisions]") {
  const auto refusal = [](const GivenDistribution& given) { return code_of_failure([&] { decide(given, given); }); };
  CHECK(refusal(law("binomial", {{"p", 0.5}})) == "missing-option");
  CHECK(refusal(law("binomial", {{"p", 0.5}, {"trials", 2.5}})) == "invalid-option");
  CHECK(refusal(law("geometric", {{"p", 0.5}, {"from", "0"}})) == "invalid-option");
  CHECK(refusal(law("poisson", {{"rate", 1}, {"trials", 2}})) == "unknown-option");
  CHECK(refusal(law("weibull", {})) == "invalid-option");
  CHECK(decide(law("geometric", {{"p", 0.5}, {"from", 0}}), law("geometric", {{"p", 0.5}})).points() == Texts{"1"});
}
