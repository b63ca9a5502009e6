// Results that a textbook, scikit-learn or an earlier release gave.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "convert/classifier.hpp"
#include "models.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;
using Catch::Approx;

namespace {

void check_figure(const Quantity& found, const Input& figure) {
  if (figure.value().is_string()) CHECK(found.text() == figure.string());
  CHECK(found.value() == Approx(read_quantity(figure).value()).epsilon(1e-12).scale(0));
}

}  // namespace

TEST_CASE("the classifier gives the textbooks' scores and posteriors", "[classifier]") {
  for (const Input& entry : fixture("textbook").items()) {
    const Input problem = entry["problem"];
    const Input expected = entry["expected"];
    const bool is_given = problem["kind"].string() == "given";
    if (!expected["scores"] || (!is_given && problem["kind"].string() != "classify")) continue;
    INFO(entry["name"].string());
    const auto model = is_given ? Model::from_probabilities(convert::read_probabilities(problem))
                                : fitted(problem["table"].value(), problem["options"].value());
    const Value query = problem["query"].value();
    LabelTable row(convert::read<NamedCells>(
        query.is_object() ? query : Value::object({{model->schema().inputs()[0]->name, query}})));
    const Explanation explanation = model->explain(row);
    const Predictions predicted = restore_model(save_model(*model))->predict(row);
    for (std::size_t c = 0; c < explanation.classes.size(); ++c) {
      const ClassWorking& working = explanation.classes[c];
      check_figure(working.score, expected["scores"][working.label.spelled()]);
      CHECK(working.posterior.has_value() == static_cast<bool>(expected["posterior"]));
      if (!working.posterior) continue;
      check_figure(*working.posterior, expected["posterior"][working.label.spelled()]);
      CHECK(predicted.probabilities[c] == Approx(working.posterior->value()).margin(1e-12));
    }
  }
}

TEST_CASE("matrices agree with scikit-learn, dense or sparse, whole or merged", "[classifier]") {
  const bool is_sparse = GENERATE(false, true);
  const Input reference = fixture("sklearn");
  const std::vector<double> labels = reference["y"].numbers();
  for (const Input& entry : reference["classifiers"].items()) {
    for (const Input& run : entry["runs"].items()) {
      if (run["weighted"].value().boolean()) continue;
      INFO(entry["family"].string());
      const auto options = convert::read<MatrixOptions>(
          Value::object({{"family", entry["family"].value()}, {"alpha", run["alpha"].value()}}));
      MatrixTable matrix(entry["X"], labels, is_sparse);
      MatrixTable queries(entry["queries"], {}, is_sparse);
      const auto model = Model::fit_matrix(matrix, options);
      const auto merged = Model::plan_matrix(matrix, options);
      merged->merge(*restore_model(save_model(*model)));
      CHECK(are_close(model->predict(queries).probabilities, run["probabilities"].numbers(), 1e-12));
      CHECK(are_close(merged->predict(queries).probabilities, run["probabilities"].numbers(), 1e-12));
      CHECK(model->explain(queries).classes[0].posterior->value() ==
            Approx(run["probabilities"].numbers()[0]).margin(1e-12));
    }
  }
}

TEST_CASE("version 1 models open whole", "[classifier]") {
  for (const Input& sample : fixture("models-v1").items()) {
    INFO(sample["name"].string());
    const auto model = restore_model(sample["saved"]);
    CHECK(save_model(*model) == Value(sample["saved"].value()).set("version", 2));
    if (!model->schema().matrix)
      CHECK(are_close(probabilities(*model, sample["queries"].value()), sample["probabilities"].numbers(), 1e-12));
  }
}

TEST_CASE("a factor carries its counts, and the evidence adds up to the odds", "[classifier]") {
  const auto model =
      fitted(R"({"sky": ["sun", "sun", "rain"], "wind": ["no", "yes", "yes"], "play": [true, true, false]})",
             R"({"target": "play"})");
  const Explanation explanation = working(*model, R"({"sky": "rain", "wind": "yes"})");
  const Factor& rain = explanation.classes[1].factors[0];
  CHECK(rain.value.text() == "1/4");
  CHECK((rain.counts->count == 0 && rain.counts->total == 2 && rain.counts->levels == 2));
  double odds = 0;
  for (const Clue& clue : evidence(explanation)) odds += clue.log_odds;
  CHECK(odds == Approx(std::log((1.0 / 3 * 2 / 3 * 2 / 3) / (2.0 / 3 / 4 / 2))));
  CHECK(most_telling(model->predictor(), 1)[0].level == "rain");
  CHECK(parameter_count(model->predictor()).naive == 5);
  CHECK(parameter_count(model->predictor()).joint == 7);
  auto row = convert::read<LabelTable>(json(R"([{"sky": "sun", "wind": "no", "play": true}])"));
  CHECK(log_likelihood(*model, row) == Approx(std::log(2.0 / 3 * 3 / 4 / 2)));
}

TEST_CASE("the Bernoulli model counts the words that a document lacks", "[classifier]") {
  const int filler = GENERATE(2, 150);  // past 100 words their absences are one factor
  std::string words = "a";
  for (int i = 0; i < filler; ++i) words += " w" + std::to_string(i);
  const auto model =
      fitted(Value::object({{"t", Value::list({words, "b"})}, {"y", Value::list({0, 1})}}),
             json(R"({"target": "y", "columns": {"t": {"family": "text", "model": "bernoulli"}}})").value());
  const Explanation explanation = working(*model, R"({"t": "a"})");
  CHECK(explanation.classes[0].log_score == Approx(std::log(2.0 / 9) + filler * std::log(1.0 / 3)));
  CHECK(explanation.classes[1].log_score == Approx(std::log(1.0 / 18) + filler * std::log(2.0 / 3)));
}

TEST_CASE("settings change what is predicted, and not the counts", "[classifier]") {
  const auto model =
      fitted(R"({"x": ["a", "a", "a", "b"], "y": ["A", "A", "B", "B"]})", R"({"target": "y", "alpha": 0})");
  const auto answer = [&](const char* settings, const char* x) {
    model->configure(convert::read_changes(json(settings)));
    LabelTable row(convert::read<NamedCells>(Value::object({{"x", x}})));
    return model->predict(row).labels[0];
  };
  CHECK(answer("{}", "a") == "A");
  CHECK(answer(R"({"classPrior": {"A": "1/4", "B": "75%"}})", "a") == "B");
  CHECK(answer(R"({"classPrior": null, "minProbability": 0.7})", "a").is_missing());
  CHECK(answer(R"({"minProbability": 0, "loss": {"A": {"B": 3}, "B": {"A": 3}, "ask": {"A": 0.5, "B": 0.5}}})", "a") ==
        "ask");
  CHECK(working(*model, R"({"x": "a"})").risks[0].risk == 1);
  CHECK(answer(R"({"loss": null, "requireEvidence": true})", "c").is_missing());
  CHECK(code_of_failure([&] { answer(R"({"unseen": "error"})", "c"); }) == "unseen-value");
  CHECK(code_of_failure([&] { answer(R"({"classPrior": {"A": 1}})", "a"); }) == "missing-option");
  CHECK(code_of_failure([&] { answer(R"({"classPrior": {"A": 1, "B": 1}})", "a"); }) == "invalid-probabilities");
  CHECK(answer(R"({"unseen": "smooth", "m": 1})", "b") == "B");
  CHECK(working(*model, R"({"x": "c"})").classes[0].factors[0].value.text() == "1/6");
}

TEST_CASE("given probabilities imply their complements, and no more", "[classifier]") {
  const auto model =
      Model::from_probabilities(convert::read_probabilities(json(R"({"priors": {"ill": "1%"}, "likelihoods": {
      "test": {"ill": {"+": 0.9}, "well": {"+": 0.1}}, "cough": {"ill": 0.5, "well": 0.25},
      "size": {"ill": {"S": 0.5}, "well": {"M": 0.5}},
      "heat": {"ill": {"family": "gaussian", "mean": 39, "standardDeviation": 1}, "well": {"family": "gaussian", "mean": 37, "variance": 1}}}})")));
  const Explanation explanation = working(*model, R"({"test": "-", "cough": false})");
  CHECK(explanation.classes[0].score == Quantity::ratio(1, 2000));
  CHECK(codes_of(explanation.notes) == "implied-complement implied-complement");
  CHECK(probabilities(*model, json(R"([{"heat": 38}])").value())[0] == Approx(0.01));
  CHECK(code_of_failure([&] { working(*model, R"({"cough": 0})"); }) == "ambiguous-value");
  CHECK(code_of_failure([&] { working(*model, R"({"size": "L"})"); }) == "probability-not-given");
  CHECK(code_of_failure([&] { model->merge(*model); }) == "given-model");
  CHECK(fitted_tables(model->predictor(), 9)[0].rows[0][1].value.text() == "1/10");
  CHECK(parameter_count(model->predictor()).naive == 1 + 2 * (1 + 1 + 2 + 2));  // size has S, M and the rest
}
