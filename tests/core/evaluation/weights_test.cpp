#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "evaluation/blend.hpp"
#include "evaluation/tuning/grouping.hpp"

using namespace bayeskit::evaluation;
using Catch::Approx;

namespace {

// Two classes, of which the first has three rows in four.
Examples three_to_one(std::size_t rows) {
  Examples examples{2, {}, std::vector<float>(rows, 1)};
  for (std::size_t row = 0; row < rows; ++row) examples.class_of.push_back(row % 4 == 3 ? 1 : 0);
  return examples;
}

// A factor that favours the first class by the same log-odds in every row.
Logs leaning(std::size_t rows, float log_odds) {
  Logs logs(2 * rows);
  for (std::size_t row = 0; row < rows; ++row) logs[2 * row] = log_odds;
  return logs;
}

}  // namespace

TEST_CASE("marks count the rows by their weights, and clip a wrong certainty") {
  const Examples examples{2, {0, 1, 1, 0}, {1, 2, 0, 1}};
  const auto odds = static_cast<float>(std::log(3));
  const Marks marks = mark(examples, {odds, 0, odds, 0, 5, 0, ruled_out, 0});
  CHECK(marks.total == 4);
  CHECK(marks.wrong == 3);
  CHECK(marks.log_loss == Approx(std::log(4.0 / 3) + 2 * std::log(4) + 52 * std::log(2)));
}

TEST_CASE("the best power turns overconfident odds into the true ones") {
  CHECK(best_power(three_to_one(2000), leaning(2000, 10)) == Approx(std::log(3) / 10).epsilon(0.04));
  CHECK(best_power(three_to_one(2000), leaning(2000, 1.1F)) == 1);
  CHECK(best_power(three_to_one(20), leaning(20, 10)) == 1);
}

TEST_CASE("a blend finds the true odds, and takes no weight below 0") {
  const Examples examples = three_to_one(2000);
  Blend blend(examples, leaning(2000, 0));
  for (const float log_odds : {2.0F, 2.0F, -1.0F})
    blend.add({.logs = std::make_shared<const Logs>(leaning(2000, log_odds)), .weight = 0.1, .stiffness = 1});
  blend.fit(30);
  CHECK(blend.loss() / 2000 == Approx(-0.75 * std::log(0.75) - 0.25 * std::log(0.25)).margin(1e-3));
  const auto terms = blend.terms();
  CHECK(2 * (terms[0].weight + terms[1].weight) - terms[2].weight == Approx(std::log(3)).margin(0.03));
  CHECK(terms[2].weight >= 0);
}

TEST_CASE("thinning keeps each row with its logs") {
  Examples examples{50, {}, {}};
  Logs logs;
  for (std::uint32_t row = 0; row < 7001; ++row) {
    examples.class_of.push_back(row % 50);
    examples.weights.push_back(static_cast<float>(row));
    logs.resize(logs.size() + 50, static_cast<float>(row));
  }
  const Examples few = examples.thinned();
  const Logs few_logs = examples.thinned(logs);
  CHECK(few.rows() < 3000);
  REQUIRE(few_logs.size() == 50 * few.rows());
  for (std::size_t row = 0; row < few.rows(); ++row) {
    REQUIRE(few_logs[50 * row + 49] == few.weights[row]);
    REQUIRE(few.class_of[row] == static_cast<std::uint32_t>(few.weights[row]) % 50);
  }
}

TEST_CASE("a few rows must show a gain before a change is safe, and many need not") {
  CHECK(may_do_harm(0.3, 0.27, 30));
  CHECK_FALSE(may_do_harm(0.3, 0.2, 30));
  CHECK_FALSE(may_do_harm(0, 0, 30));
  CHECK_FALSE(may_do_harm(0.3, 0.3, 3000));
  CHECK(Examples{2, {0, 1, 0, 1}, {3, 3, 0, 0}}.worth_of_a_row() == 0.5);
}

TEST_CASE("cuts fall where the classes change, at numbers that read well") {
  Examples examples{2, {}, {}};
  std::vector<double> numbers;
  for (int i = 0; i < 200; ++i) {
    const int step = i % 20;
    numbers.push_back(i == 0 ? NAN : 0.013 + step);
    examples.class_of.push_back(step >= 5 && step < 12 ? 1 : 0);
    examples.weights.push_back(1);
  }
  const Grouping narrow = narrow_bins(0, numbers);
  const Grouping bins = bins_at(narrow, telling_cuts(narrow, examples, 15));
  CHECK(bins.cuts == std::vector<double>{4.5, 11.5});
  CHECK(bins.group_of[6] == 1);
  CHECK(bins.group_of[0] == 3);
}
