// The API tests hold the classifier to its results. These drive every path under the sanitizers.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "classifier/understanding.hpp"
#include "evaluation/calibration.hpp"
#include "evaluation/dependence.hpp"
#include "evaluation/em.hpp"
#include "evaluation/metrics.hpp"
#include "numeric/random.hpp"
#include "numeric/softmax.hpp"
#include "table/value_table.hpp"

using namespace bayeskit;

namespace {

Value text_column(const char* model) { return Value::object({{"family", "text"}, {"model", model}, {"ngrams", 2}}); }

Input options() {
  Value columns = Value::object({{"multinomial", text_column("multinomial")},
                                 {"presence", text_column("bernoulli")},
                                 {"complement", text_column("complement")},
                                 {"binned", Value::object({{"family", "binned"}, {"edges", Value::list({2, 4})}})}});
  for (const char* family : {"gaussian", "lognormal", "poisson", "uniform", "kernel", "categorical"})
    columns.set(family, family);
  return {Value::object({{"target", "y"}, {"columns", columns}})};
}

Value random_rows(std::size_t count, std::uint32_t classes, std::uint64_t seed) {
  Random random(seed);
  const std::array words{"Tea", "米饭面条", "a-considerably_long_word_indeed", "été", "🙂", "x"};
  Value rows = Value::list();
  for (std::size_t i = 0; i < count; ++i) {
    const auto label = static_cast<std::uint32_t>(i % classes);
    Value row = Value::object({{"y", label}, {"inferred", label + random.uniform()}});
    for (const char* name : {"gaussian", "lognormal", "poisson", "uniform", "kernel", "binned", "categorical"}) {
      row.set(name, i > 0 && random.below(8) == 0 ? Value() : Value(1 + random.below(4 + label % 2)));
    }
    for (const char* name : {"multinomial", "presence", "complement"}) {
      row.set(name,
              std::string(words[random.below(6)]) + " " + words[label % 6] + " w" + std::to_string(random.below(40)));
    }
    rows.push(row);
  }
  return rows;
}

std::vector<double> probabilities(Model& model, Table& table) {
  std::vector<double> all;
  model.predict(table, [&](std::size_t, const Outcomes& outcomes) {
    const auto first = outcomes.probabilities.begin();
    all.insert(all.end(), first,
               first + static_cast<std::ptrdiff_t>(outcomes.best.size() * model.predictor().classes()));
  });
  return all;
}

bool are_close(const std::vector<double>& left, const std::vector<double>& right) {
  return std::ranges::equal(left, right, [](double a, double b) { return std::abs(a - b) < 1e-9; });
}

}  // namespace

TEST_CASE("the mushroom example") {
  const auto column = [](std::initializer_list<Value> cells) { return Value::list(cells); };
  ValueTable table(Value::object({{"Height", column({"Tall", "Tall", "Short", "Tall", "Short"})},
                                  {"Width", column({"Slim", "Wide", "Slim", "Wide", "Slim"})},
                                  {"Color", column({"White", "Black", "White", "White", "Black"})},
                                  {"Poisonous", column({"Yes", "Yes", "Yes", "No", "No"})}}));
  ValueTable query = ValueTable::of_row(Value::object({{"Height", "Tall"}, {"Width", "Slim"}, {"Color", "Black"}}));
  const Explanation working = Model::fit(table, Value::object({{"target", "Poisonous"}, {"alpha", 0}}))->explain(query);
  CHECK(working.classes[0].score.text() == "1/20");
  CHECK(working.classes[1].score.text() == "4/45");
  CHECK(working.classes[1].posterior->text() == "16/25");
}

TEST_CASE("a model's whole life") {
  const std::uint32_t classes = GENERATE(1U, 2U, 5U, 18U);
  const Value rows = random_rows(60, classes, classes);
  ValueTable table(rows);
  ValueTable more(random_rows(25, classes + 2, 99));
  const auto model = Model::fit(table, options());
  const std::vector<double> before = probabilities(*model, more);

  CHECK(probabilities(*Model::restore(model->save()), more) == before);
  model->merge(Model::fit(more, options())->save());
  CHECK(model->predictor().classes() == classes + 2);
  model->forget(more);
  CHECK(are_close(probabilities(*model, more), before));
  CHECK_THROWS_AS(model->forget(more), Error);
  CHECK(are_close(probabilities(*model, more), before));

  ValueTable query = ValueTable::of_row(rows.at(1));
  const Explanation working = model->explain(query);
  CHECK(working.classes.front().posterior->value() ==
        Catch::Approx(probabilities(*model, query).front()).margin(1e-12));
  CHECK(fitted_tables(model->predictor(), 5).size() == 11);
  CHECK(most_telling(model->predictor(), 3).size() == (classes > 1 ? 3 : 0));
}

TEST_CASE("evaluation leaves the model's schema as it was") {
  ValueTable table(random_rows(30, 3, 1));
  ValueTable other(random_rows(200, 4, 2));
  const auto model = Model::fit(table, options());
  const Value before = model->save();
  for (const Value& folds : {Value(3), Value("loo")}) {
    const HeldOut held_out = cross_validate(*model, other, Value::object({{"folds", folds}}));
    CHECK(metrics(held_out).get("accuracy").number() > 0.5);
    CHECK(roc_curves(held_out).size() == 4);
  }
  CHECK(dependence(*model, other, Value()).get("pairs").size() == 20);
  CHECK(model->save() == before);
  const Value losses = calibrate(*model, other, Value()).get("logLoss");
  CHECK(losses.get("after").number() <= losses.get("before").number());
  const EmResult mixture =
      fit_em(table, Value(options().value()).set("classes", 3).set("target", "none").set("restarts", 2));
  CHECK(std::ranges::is_sorted(mixture.trace));
}

TEST_CASE("the SIMD softmax agrees with the library's exp") {
  Random random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    const double gap = 700 * std::pow(random.uniform(), 3) + 1e-9;
    std::array scores{-gap, 0.0, -HUGE_VAL, 0.0};
    std::int32_t best = 0;
    softmax(scores.data(), 1, 3, &best);
    CHECK(best == 1);
    CHECK(scores[0] == Catch::Approx(std::exp(-gap) / (1 + std::exp(-gap))).epsilon(2e-15).scale(0));
    CHECK(scores[2] == 0);
  }
}

TEST_CASE("the dictionary tells apart words of every length, singly and in bulk") {
  Dictionary dictionary;
  std::string text;
  std::vector<Slice> words;
  for (std::uint32_t size = 1; size < 30; ++size) {
    for (std::uint32_t odd = 0; odd < size; ++odd) {
      std::string word(size, '\0');
      word[odd] = 'x';
      CHECK(dictionary.intern(word) == words.size());
      words.push_back({static_cast<std::uint32_t>(text.size()), size});
      text += word;
    }
  }
  dictionary.truncate(400);
  std::vector<std::uint32_t> ids(words.size());
  dictionary.find_all(text.append(text_padding, '?').data(), words, ids.data());
  for (std::uint32_t id = 0; id < ids.size(); ++id) CHECK(ids[id] == (id < 400 ? id : Dictionary::absent));
}
