// The families whose MLE has no formula. Expected values are SciPy's `fit`, with the location held at 0.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>

#include "classifier/models.hpp"
#include "estimation/report.hpp"
#include "json.hpp"

using namespace bayeskit;
using namespace bayeskit::estimation;
using Catch::Approx;
using Catch::Matchers::StartsWith;
using testing::failure;

TEST_CASE("gamma, Weibull and beta estimates are SciPy's", "[families]") {
  const RawData ordinary{1.2, 0.7, 3.1, 2.2, 0.4, 1.9};
  const RawData wide{1e-4, 0.03, 5, 120};
  const RawData tight{100.1, 99.7, 100.4, 100.0};
  const auto [family, data, first, second] = GENERATE_COPY(table<FamilyOptions, RawData, double, double>({
      {Gamma{}, ordinary, 2.4865742042, 1.5704679184},
      {Gamma{}, wide, 0.15264576697, 0.0048834885989},
      {Gamma{}, tight, 160159.24583, 1600.7920623},
      {Weibull{}, ordinary, 1.7775551239, 1.7830095961},
      {Weibull{}, wide, 0.2289223714, 2.6669275267},
      {Weibull{}, tight, 439.67127749, 100.17433637},
      {Beta{}, RawData{0.2, 0.5, 0.35, 0.6, 0.4}, 5.0283515714, 7.2702235039},
      {Beta{}, RawData{0.001, 0.99, 0.02, 0.9999}, 0.18631413935, 0.16420047766},
      {Beta{}, RawData{0.01, 0.012, 0.009}, 69.493049283, 6655.6291362},
  }));
  const Estimate result = estimate(data, {family});
  CHECK(result.mle.at(0).value.value() == Approx(first).epsilon(3e-7));
  CHECK(result.mle.at(1).value.value() == Approx(second).epsilon(3e-7));
}

TEST_CASE("equal values give these families no estimate", "[families]") {
  const FamilyOptions family = GENERATE(FamilyOptions(Gamma{}), FamilyOptions(Weibull{}), FamilyOptions(Beta{}));
  const Estimate result = estimate(RawData{0.3, 0.3, 0.3}, {family});
  CHECK(result.mle.empty());
  CHECK(result.moments.empty());
  CHECK(result.notes.at(0).code == "no-estimate");
  CHECK_THAT(failure([&] { estimate(RawData{0.3, 0}, {family}); }), StartsWith("outside-support"));
}

TEST_CASE("a summary stands in for a gamma's or a beta's values", "[families]") {
  const SampleSummary sums{.n = 3, .sum = 7, .sum_of_logs = std::log(8)};
  CHECK(estimate(sums, {Gamma{}}).mle[0].value.value() ==
        Approx(estimate(RawData{1, 2, 4}, {Gamma{}}).mle[0].value.value()));
  CHECK(estimate(SampleSummary{.n = 3, .sum = 7}, {Gamma{.known_shape = 2}}).mle[0].value.text() == "6/7");
  CHECK_THAT(failure([] { estimate(SampleSummary{.n = 3, .sum = 7}, {Gamma{}}); }), StartsWith("incomplete-summary"));
  CHECK_THAT(failure([] { estimate(SampleSummary{.n = 3, .sum = 7, .sum_of_logs = 5}, {Gamma{}}); }),
             StartsWith("impossible-summary"));

  const SampleSummary logs{.n = 2, .sum_of_logs = std::log(0.1), .sum_of_log_complements = std::log(0.4)};
  CHECK(estimate(logs, {Beta{}}).mle[1].value.value() ==
        Approx(estimate(RawData{0.2, 0.5}, {Beta{}}).mle[1].value.value()));
  CHECK_THAT(
      failure([] { estimate(SampleSummary{.n = 2, .sum_of_logs = -1, .sum_of_log_complements = -1}, {Beta{}}); }),
      StartsWith("impossible-summary"));
}

TEST_CASE("a gamma's standard errors allow for the correlation of its estimates", "[families]") {
  // The inverse of n [[ψ′(α), −1/λ], [−1/λ, α/λ²]], with ψ′(2.4865742) = 0.49355.
  const Estimate result = estimate(RawData{1.2, 0.7, 3.1, 2.2, 0.4, 1.9}, {Gamma{}});
  CHECK(result.standard_error.at(0).value.value() ==
        Approx(std::sqrt(2.48657 / 6 / (2.48657 * 0.49355 - 1))).epsilon(1e-3));
}

TEST_CASE("gamma and beta columns hold each class's MLE, and survive a class without spread", "[families]") {
  const auto model =
      testing::fitted(R"({"t": [1.2, 0.7, 3.1, 2.2, 0.4, 5, 5], "s": [0.2, 0.5, 0.35, 0.6, 0.4, 0.9, 0.9],
                                         "c": ["a", "a", "a", "a", "a", "b", "b"]})",
                      R"({"target": "c", "columns": {"t": "gamma", "s": "beta"}})");
  const Explanation working = testing::working(*model, R"({"t": 5, "s": 0.9})");
  const Estimate gamma = estimate(RawData{1.2, 0.7, 3.1, 2.2, 0.4}, {Gamma{}});
  for (const Factor& factor : working.classes[0].factors) {
    const double shape = factor.column == "t" ? gamma.mle[0].value.value() : 5.0283515714;
    CHECK(factor.curve->parameters[0].value() == Approx(shape));
  }
  CHECK(working.classes[1].posterior->value() > 0.99);
}
