// Weights, heavy tails, joint factors and pruning, against figures worked by hand.
#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numbers>

#include "classifier/schema/encoder.hpp"
#include "models.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;
using Catch::Approx;

namespace {

// The class is the exclusive or of age ≥ 30 and sex, which neither column shows alone.
const char* const people = R"({"age": [20, 25, 40, 45, 22, 50, 41, null],
                               "sex": ["F", "F", "M", "M", "M", "F", "F", "F"],
                               "y":   ["A", "A", "A", "A", "B", "B", "B", "A"]})";

std::unique_ptr<Model> tuned(const Tuning& tuning) {
  auto table = convert::read<LabelTable>(json(people));
  auto model = Model::plan(table, {.target = "y"});
  model->tune(tuning);
  model->train(table);
  return model;
}

Tuning crossed() {
  return {.prior_weight = 0.5,
          .weights = {0.25, 0},
          .heavy_tailed = {0},
          .joints = {{{{0, {30}}, {1}}, 2, 1.5}, {{{0, {24, 42}}}}}};
}

}  // namespace

TEST_CASE("a number's bin is the count of cuts at or below it", "[classifier]") {
  std::vector<double> cuts;
  for (int size = 0; size < 12; cuts.push_back(++size)) {
    for (int twice = 0; twice < 26; ++twice)
      CHECK(code_of_bin(twice / 2.0, cuts) == Levels::first + static_cast<unsigned>(std::min(twice / 2, size)));
  }
}

TEST_CASE("a tuned score is the prior times weighted factors, each with its counts", "[classifier]") {
  const auto model = tuned(crossed());
  const Explanation explanation = working(*model, R"({"age": 35, "sex": "F"})");
  const std::vector<Factor>& factors = explanation.classes[1].factors;
  REQUIRE(factors.size() == 3);  // sex has weight 0
  CHECK(factors[1].level == "age ≥ 30, sex = F");
  CHECK(factors[1].value.text() == "11/27");  // (2 + 2·3/8) / (3 + 5 · 2·3/8), among five combinations
  CHECK(factors[2].column == "age (2)");
  CHECK(factors[2].level == "24 ≤ age < 42");

  const double scatter = 22 * 22 + 50 * 50 + 41 * 41 - 113.0 * 113 / 3;
  const double overall = (20 * 20 + 25 * 25 + 40 * 40 + 45 * 45 + 22 * 22 + 50 * 50 + 41 * 41 - 243.0 * 243 / 7) / 7;
  const double spread = (scatter + 2 * overall) / 5;
  const double bell = std::tgamma(5.5) / std::tgamma(5) / std::sqrt(10 * std::numbers::pi * spread) *
                      std::pow(1 + std::pow(35 - 113.0 / 3, 2) / spread / 10, -5.5);
  CHECK(explanation.classes[1].score.value() ==
        Approx(std::sqrt(3.0 / 8) * std::pow(bell, 0.25) * std::pow(11.0 / 27, 1.5) * (1.375 / 4.5)).epsilon(1e-12));
  CHECK(probabilities(*model, json(R"([{"age": 35, "sex": "F"}])").value())[1] ==
        Approx(explanation.classes[1].posterior->value()).epsilon(1e-12));
  CHECK(working(*model, R"({"sex": "F"})").classes[0].factors[0].level == "age = ?, sex = F");
  CHECK(working(*model, R"({"sex": "M"})").classes[0].factors.size() == 1);  // no row had that combination
  CHECK(fitted_tables(model->predictor(), 9)[2].levels == 5);
}

TEST_CASE("tuning lasts through saving, update, forget, merge and configure", "[classifier]") {
  const Value rows = json(people).value();
  const Value more = json(R"([{"age": 60, "sex": "X", "y": "C"}, {"age": 21, "sex": "M", "y": "B"}])").value();
  auto added = convert::read<LabelTable>(more);
  const auto model = tuned(crossed());
  const std::vector<double> before = probabilities(*model, rows);
  const auto merged = restore_model(save_model(*model));
  CHECK(probabilities(*merged, rows) == before);

  merged->merge(*Model::fit(added, {.target = "y", .columns = model->columns()}));
  model->update(added);
  CHECK(are_close(probabilities(*merged, more), probabilities(*model, more)));
  model->forget(added);
  model->configure({.alpha = 3});
  CHECK(are_close(probabilities(*model, rows), before));
  CHECK(code_of_failure([&] { model->merge(*tuned({})); }) == "model-mismatch");
  // A part that changed its family would leave the joint factor's counts without meaning.
  const Value loosened = save_model(*tuned({.joints = {{{{0, {30}}}}}})).set("following", Value::list({"age"}));
  CHECK(code_of_failure([&] { restore_model(loosened); }) == "damaged-model");
}

TEST_CASE("a weight of zero leaves out even a factor of zero", "[classifier]") {
  const auto model = fitted(R"({"x": ["a", "b"], "u": [1.5, 9], "t": ["a", "b"], "y": [0, 1]})",
                            R"({"target": "y", "alpha": 0, "columns": {"u": "uniform", "t": "text"}})");
  model->reweigh({1, {0, 0, 0}});
  CHECK(probabilities(*model, json(R"([{"x": "a", "u": 1.5, "t": "a"}])").value()) == std::vector{0.5, 0.5});
}

TEST_CASE("pruning keeps the telling words, and gives the model of those words alone", "[classifier]") {
  const char* const options = R"({"target": "y", "columns": {"t": "text"}})";
  const char* const mails =
      R"({"t": ["the win win rare", "the win", "the lunch", "the lunch lunch odd"], "y": [1, 1, 0, 0]})";
  const Value queries = json(R"({"t": ["win the", "lunch win lunch odd"]})").value();
  const auto model = fitted(mails, options);
  model->prune({.min_count = 2});
  CHECK(model->schema().texts[0]->size() == 3);
  model->prune({.keep = 2});
  const auto expected = fitted(R"({"t": ["win win", "win", "lunch", "lunch lunch"], "y": [1, 1, 0, 0]})", options);
  CHECK(probabilities(*restore_model(save_model(*model)), queries) == probabilities(*expected, queries));
  CHECK(code_of_failure([&] { model->prune({}); }) == "missing-option");
  CHECK(code_of_failure([&] { tuned({})->prune({.keep = 1}); }) == "no-text-column");
}
