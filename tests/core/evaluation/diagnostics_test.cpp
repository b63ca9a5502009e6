#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "evaluation/class_densities.hpp"
#include "evaluation/decisions/boundary.hpp"
#include "evaluation/decisions/error_rate.hpp"
#include "evaluation/dependence.hpp"
#include "evaluation/em.hpp"
#include "samples.hpp"

using namespace bayeskit;
using namespace bayeskit::evaluation;
using namespace bayeskit::testing;
using Catch::Approx;

namespace {

// Normal classes of variance 1 about 2 and 6, and a category that is right three times in four.
std::unique_ptr<Model> two_bells(const std::string& columns = R"({"x": "gaussian"})") {
  CellTable table({"x", "c", "y"}, {{1, "p", "A"}, {3, "p", "A"}, {5, "q", "B"}, {7, "q", "B"}});
  return Model::fit(table, options_from(R"({"target": "y", "columns": )" + columns + "}"));
}

}  // namespace

TEST_CASE("dependence uses Pearson's test") {
  // One class with the table [[30, 10], [10, 30]]: χ² = 20 on one degree of freedom.
  std::vector<Cells> rows;
  rows.reserve(80);
  for (int i = 0; i < 80; ++i) rows.push_back({i < 40 ? "p" : "q", (i < 40) == (i % 4 > 0) ? 0.5 : 1.5, "w", "A"});
  CellTable table({"a", "b", "t", "y"}, rows);
  const auto model = Model::fit(table, options_from(R"({"target": "y", "columns": {"b": "gaussian", "t": "text"}})"));
  const Dependence found = dependence(specification_of(*model), table);
  CHECK(found.pairs.at(0).columns == std::vector<std::string>{"a", "b"});
  CHECK(found.pairs[0].p_value == Approx(7.744216431e-6));
  CHECK(found.pairs[0].within == Approx(std::sqrt(19.0 / 79)));
  CHECK(codes_of(found.notes) == "words-not-compared dependent-columns");
  CHECK(code_of_failure([&] { dependence(specification_of(*model), table, {{{"a", "t"}}}); }) == "invalid-option");
}

TEST_CASE("EM finds a mixture, and never loses likelihood") {
  const auto rows = drawn(200, 5, [](Random& random) -> Cells {
    const std::uint32_t y = random.below(2);
    return {6.0 * y + normal(random), y + random.below(3) > 1 ? "p" : "q", y == 0 ? "red one" : "blue one"};
  });
  CellTable table({"x", "c", "t"}, rows);
  const EmResult result =
      fit_em(table, {.target = {}, .columns = {{{"t", {TextSpec{}}}}}}, {.classes = Whole<1, limits::classes>(2)});
  CHECK(result.converged);
  CHECK(std::ranges::is_sorted(result.trace));
  const std::vector<Label> labels = result.model->predict(table).labels;
  for (std::size_t i = 1; i < rows.size(); ++i) REQUIRE((labels[i] == labels[0]) == (rows[i][2] == rows[0][2]));
  CHECK(code_of_failure([&] { fit_em(table, FitOptions{}); }) == "missing-option");
  CHECK(codes_of(fit_em(table, FitOptions{}, {.classes = std::vector<Label>{"u", "v"}, .max_iterations = 1}).notes) ==
        "em-not-converged");
}

TEST_CASE("class densities are the fitted ones") {
  const auto model = two_bells();
  const ClassDensities curves = class_densities(*model, "x", {{{1, 3}}, 3});
  CHECK(are_close(curves.classes[0].density, {0.24197072451914337, 0.3989422804014327, 0.24197072451914337}));
  CHECK(class_densities(*model, "x").x.front() < -1);
  CHECK(class_densities(*two_bells(R"({"x": "poisson"})"), "x").x.at(1) == 1);
  CHECK(code_of_failure([&] { class_densities(*model, "c"); }) == "invalid-option");
  CHECK(code_of_failure([&] { class_densities(*model, "x", {{{3, 1}}}); }) == "invalid-option");
}

TEST_CASE("boundaries and error rates") {
  const auto model = two_bells();
  const decisions::Question by_x = decisions::question_of(*model, "x");
  CHECK(decisions::boundary(by_x).points.at(0).at.text() == "4");
  CHECK(error_rates(by_x.rule, by_x.features).overall.value() == Approx(0.0227501319));  // Φ(−2)
  const decisions::Question by_c = decisions::question_of(*model, "c");
  CHECK(error_rates(by_c.rule, by_c.features).overall.text() == "1/4");

  // Odds of 3 to 1 move the point by ln 3 / 4.
  CellTable given({"c"}, {{"p"}});
  CHECK(decisions::boundary(decisions::question_of(*model, {}, &given)).points.at(0).at.value() ==
        Approx(4 + std::log(3) / 4));
  CHECK(code_of_failure([&] { decisions::boundary(decisions::question_of(*model)); }) == "missing-option");

  // Poisson rates of 2 and 6 cross at 4 / ln 3 = 3.6.
  const auto counts = two_bells(R"({"x": "poisson"})");
  const decisions::Question by_count = decisions::question_of(*counts, "x");
  CHECK(decisions::boundary(by_count).points.at(0).at.value() == 4);
  CHECK(error_rates(by_count.rule, by_count.features).classes[0].error_rate.value() == Approx(0.1428765395));
  const auto kernels = two_bells(R"({"x": "kernel"})");
  CHECK(decisions::boundary(decisions::question_of(*kernels, "x")).points.at(0).at.value() == Approx(4));

  const auto binned =
      two_bells(R"({"x": "gaussian", "j": {"family": "joint", "parts": [{"column": "x", "cuts": [2]}]}})");
  CHECK(code_of_failure([&] { decisions::question_of(*binned, "x"); }) == "joint-column");
}

TEST_CASE("a boundary follows the prior's weight") {
  CellTable table({"x", "y"}, {{1.5, "A"}, {3.5, "A"}, {1.5, "A"}, {3.5, "A"}, {5.5, "B"}, {7.5, "B"}});
  const auto model = Model::fit(table, {"y"});
  model->reweigh({0.5, {1}});
  CHECK(decisions::boundary(decisions::question_of(*model)).points.at(0).at.value() == Approx(4.5 + std::log(2) / 8));
}
