#include "evaluation/validation.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "evaluation/calibration.hpp"
#include "evaluation/metrics.hpp"
#include "samples.hpp"

using namespace bayeskit;
using namespace bayeskit::evaluation;
using namespace bayeskit::testing;
using Catch::Approx;

namespace {

// What validation must equal: each fold predicted by a model fitted on the others.
std::vector<double> by_refitting(const std::vector<std::string>& names, const std::vector<Cells>& rows,
                                 const FitOptions& options, std::size_t folds) {
  std::vector<double> all;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::vector<Cells> others;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (i % folds != row % folds) others.push_back(rows[i]);
    }
    CellTable training(names, others);
    CellTable query(names, {rows[row]});
    std::ranges::copy(Model::fit(training, options)->predict(query).probabilities, std::back_inserter(all));
  }
  return all;
}

const std::vector<std::string> mushroom_names{"Height", "Width", "Color", "Again", "Poisonous"};
const std::vector<Cells> mushrooms{{"Tall", "Slim", "White", "w", "Yes"},
                                   {"Tall", "Wide", "Black", "b", "Yes"},
                                   {"Short", "Slim", "White", "w", "Yes"},
                                   {"Tall", "Wide", "White", "w", "No"},
                                   {"Short", "Slim", "Black", "b", "No"}};

double weight_of(const Calibration& calibration, const std::string& name) {
  return std::ranges::find(calibration.weights, name, &Keyed<double>::name)->value;
}

}  // namespace

TEST_CASE("validation equals refitting, for every kind of factor") {
  const std::string columns = GENERATE(
      R"({"x": "gaussian"})", R"({"x": {"family": "gaussian", "weight": 0.4}})", R"({"x": "student"})",
      R"({"x": "lognormal"})", R"({"x": "uniform"})", R"({"x": "kernel"})", R"({"n": "poisson"})",
      R"({"n": "categorical"})", R"({"t": "text"})", R"({"t": {"family": "text", "model": "binary", "weight": 0.5}})",
      R"({"t": {"family": "text", "model": "bernoulli"}})", R"({"t": {"family": "text", "model": "complement"}})",
      R"({"x": "gaussian", "n": "categorical", "j": {"family": "joint", "smoothing": 2, "weight": 0.7,
          "parts": [{"column": "x", "cuts": [2, 4]}, {"column": "n"}]}})",
      R"({"p": {"family": "text", "weight": 0.5}, "j": {"family": "joint", "parts": [{"column": "p"}]}})",
      R"({"p": {"family": "text", "model": "bernoulli"}, "j": {"family": "joint", "parts": [{"column": "p"}]}})");
  const std::string settings =
      GENERATE("", R"(, "m": 2, "unseen": "smooth", "variance": "unbiased", "classAlpha": 1)", R"(, "weight": "w")");
  CAPTURE(columns, settings);
  const std::vector<std::string> names{"x", "n", "t", "p", "w", "y"};
  std::uint32_t row = 0;
  const auto rows = drawn(24, 3, [&](Random& random) -> Cells {
    const std::uint32_t y = row++ % 3;
    const std::string text = "a" + std::to_string(y + random.below(2)) + " b b w" + std::to_string(random.below(30));
    return {row == 5 ? Label() : Label(1 + y + 3 * random.uniform()),
            row == 7 ? 9 : y + random.below(3),
            text,
            "a" + std::to_string(y + random.below(2)) + " w" + std::to_string(row == 9 ? 99 : random.below(4)),
            0.5 + random.below(3),
            y};
  });
  FitOptions options = options_from(R"({"target": "y", "columns": )" + columns + settings + "}");
  options.features.emplace();
  for (const ColumnSpec& spec : *options.columns) options.features->push_back(spec.name);
  CellTable table(names, rows);
  const auto model = Model::fit(table, options);
  const Value saved = save_model(*model);

  const HeldOut left_out = cross_validate(specification_of(*model), table, {LeaveOut::one});
  CHECK(are_close(left_out.probabilities, by_refitting(names, rows, options, rows.size())));
  std::vector<double> fold_of(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) fold_of[i] = static_cast<double>(i % 4);
  const HeldOut folded = cross_validate(specification_of(*model), table, {fold_of});
  CHECK(are_close(folded.probabilities, by_refitting(names, rows, options, 4)));
  CHECK(save_model(*model) == saved);
}

TEST_CASE("metrics and the ROC curve of four rows") {
  HeldOut held_out;
  held_out.classes = {"a", "b"};
  held_out.probabilities = {0.9, 0.1, 0.6, 0.4, 0.65, 0.35, 0.2, 0.8};
  held_out.truth = {0, 0, 1, 1};
  held_out.weights = {1, 1, 1, 1};
  held_out.best = {0, 0, 0, 1};
  const Metrics figures = metrics(held_out);
  CHECK(figures.accuracy == 0.75);
  CHECK(figures.confusion == std::vector<std::vector<double>>{{2, 0}, {1, 1}});
  CHECK(figures.per_class[0].rates.precision == Approx(2.0 / 3));
  CHECK(figures.macro.f1 == Approx((0.8 + 2.0 / 3) / 2));
  CHECK(figures.reliability.front().accuracy == 0.5);
  const RocCurve curve = roc_curves(held_out)[1];
  CHECK(curve.auc == 0.75);
  CHECK(curve.true_positive_rate == std::vector<double>{0, 0.5, 0.5, 1, 1});
  CHECK(curve.false_positive_rate == std::vector<double>{0, 0, 0.5, 0.5, 1});
}

TEST_CASE("validation refuses what it cannot fold") {
  CellTable table(mushroom_names, mushrooms);
  CellTable one(mushroom_names, {mushrooms[0]});
  const auto model = Model::fit(table, {"Poisonous"});
  const Specification specification = specification_of(*model);
  CHECK(code_of_failure([&] { cross_validate(specification, one); }) == "too-few-rows");
  CHECK(code_of_failure([&] { cross_validate(specification, table, {std::vector<double>(5)}); }) == "too-few-rows");
  CHECK(code_of_failure([&] { cross_validate(specification, table, {std::vector<double>{0, 1}}); }) ==
        "invalid-option");
  CHECK(code_of_failure([&] { choose_alpha(specification, table, {.alphas = {}}); }) == "invalid-option");
}

TEST_CASE("overconfident words cost neither α nor calibration any accuracy") {
  // Each word is said eight times, and one class in ten is rare.
  const auto rows = drawn(600, 1, [](Random& random) -> Cells {
    const bool is_rare = random.below(10) == 0;
    std::string text;
    for (int word = 0; word < 3; ++word) {
      const std::string said = " w" + std::to_string(random.below(40) + (is_rare ? 25 : 0));
      for (int again = 0; again < 8; ++again) text += said;
    }
    return {text, is_rare};
  });
  CellTable table({"t", "y"}, rows);
  const auto model = Model::fit(table, options_from(R"({"target": "y", "columns": {"t": "text"}})"));
  const AlphaChoice choice = choose_alpha(specification_of(*model), table);
  const auto chosen = std::ranges::find(choice.tried, choice.alpha, &AlphaChoice::Tried::alpha);
  CHECK(chosen->accuracy == std::ranges::max(choice.tried, {}, &AlphaChoice::Tried::accuracy).accuracy);

  const Calibration calibration = calibrate(*model, table);
  CHECK(calibration.accuracy.after >= calibration.accuracy.before - 0.002);
  CHECK(calibration.log_loss.after < calibration.log_loss.before / 2);
  CHECK(metrics(cross_validate(specification_of(*model), table)).log_loss == Approx(calibration.log_loss.after));
}

TEST_CASE("calibration undoes a copy, however few the rows and however often it runs") {
  CellTable table(mushroom_names, mushrooms);
  const auto model = Model::fit(table, {.target = "Poisonous", .settings = {.alpha = GENERATE(0, 1)}});
  for (int time = 0; time < 2; ++time) {
    const Calibration calibration = calibrate(*model, table, {LeaveOut::one});
    CHECK(weight_of(calibration, "Color") == 0.5);
    CHECK(weight_of(calibration, "Again") == 0.5);
    CHECK(weight_of(calibration, "Height") == 1);
    CHECK(weight_of(calibration, "Width") == 1);
  }
}

TEST_CASE("calibration shares a weight among near copies, and leaves an honest column its own") {
  CellTable table({"a", "near", "inches", "b", "y"}, drawn(1500, 2, [](Random& random) -> Cells {
                    const std::uint32_t y = random.below(2);
                    const double a = 1.2 * y + normal(random);
                    return {a, a + 0.05 * normal(random), a / 2.54, 1.2 * y + normal(random), y};
                  }));
  const Calibration calibration = calibrate(*Model::fit(table, {"y"}), table);
  CHECK(weight_of(calibration, "a") == weight_of(calibration, "inches"));
  CHECK(2 * weight_of(calibration, "a") + weight_of(calibration, "near") == Approx(1).margin(0.15));
  CHECK(weight_of(calibration, "b") == Approx(1).margin(0.15));
}
