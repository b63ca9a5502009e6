// Models with a column of every kind, through every change.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "models.hpp"
#include "numeric/random.hpp"
#include "numeric/softmax.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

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

}  // namespace

TEST_CASE("a model's whole life", "[classifier]") {
  const std::uint32_t classes = GENERATE(1U, 2U, 5U, 18U);
  const Value rows = random_rows(60, classes, classes);
  const Value more = random_rows(25, classes + 2, 99);
  auto added = convert::read<LabelTable>(more);
  const auto model = fitted(rows, options().value());
  const std::vector<double> before = probabilities(*model, more);
  const auto updated = restore_model(save_model(*model));
  CHECK(probabilities(*updated, more) == before);

  updated->update(added);
  model->merge(*fitted(more, options().value()));
  CHECK(model->classes().size() == classes + 2);
  CHECK(are_close(probabilities(*model, rows), probabilities(*updated, rows)));
  model->forget(added);
  CHECK(are_close(probabilities(*model, more), before));
  CHECK_THROWS_AS(model->forget(added), Error);
  CHECK(are_close(probabilities(*model, more), before));

  LabelTable query(convert::read<NamedCells>(rows.at(1)));
  const Explanation explanation = model->explain(query);
  CHECK(explanation.classes.front().posterior->value() ==
        Catch::Approx(model->predict(query).probabilities.front()).margin(1e-12));
  CHECK(fitted_tables(model->predictor(), 5).size() == 11);
  CHECK(most_telling(model->predictor(), 3).size() == (classes > 1 ? 3 : 0));
}

TEST_CASE("a model merged with itself has learnt its rows twice", "[classifier]") {
  const Value rows = random_rows(40, 3, 7);
  auto table = convert::read<LabelTable>(rows);
  const auto merged = fitted(rows, options().value());
  const auto updated = fitted(rows, options().value());
  merged->merge(*merged);
  updated->update(table);
  CHECK(are_close(probabilities(*merged, rows), probabilities(*updated, rows)));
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
