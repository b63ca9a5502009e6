// Which family a column gets, and what a table or its options can get wrong.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <functional>
#include <string>

#include "models.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

Value times(int count, const std::function<Value(int)>& cell) {
  Value cells = Value::list();
  for (int i = 0; i < count; ++i) cells.push(cell(i));
  return cells;
}

Value listed(const char* cells) { return json(cells).value(); }

Value table_of(const char* name, const Value& cells) {
  const auto rows = static_cast<int>(cells.size());
  return Value::object({{name, cells},
                        {"other", times(rows, [](int i) { return i % 2 == 0 ? "p" : "q"; })},
                        {"y", times(rows, [](int i) { return i % 3 == 2 ? "B" : "A"; })}});
}

std::unique_ptr<Model> inferred(const char* name, const Value& cells) {
  return fitted(table_of(name, cells), Value::object({{"target", "y"}}));
}

struct InferenceCase {
  const char* name;
  Value cells;
  const char* family;
  const char* note = "";
};

}  // namespace

TEST_CASE("a column gets the family that a reader would choose", "[classifier]") {
  using std::to_string;
  const std::vector<InferenceCase> cases{
      {"x", listed(R"(["1.5", "2.25", "NA", "4"])"), "gaussian"},
      {"x", listed(R"(["1,5", "2,25", "1.204,5", "4"])"), "gaussian"},
      {"x", listed(R"(["$1,200", "$950", "$30", "$4,100"])"), "gaussian"},
      {"x", listed(R"(["170 cm", "165 cm", "unknown", "181 cm", "158 cm"])"), "gaussian", "missing-words"},
      {"x", listed("[1, 2, 3, 1, 2, 3, 1]"), "categorical", "integers-as-categories"},
      {"x", listed("[0, 1, 1, 0]"), "bernoulli"},
      {"x", listed("[true, true, true]"), "bernoulli"},
      {"x", times(30, [](int i) { return "00" + to_string(i % 12); }), "categorical"},
      {"x", times(20, [](int i) { return i % 4 == 3 ? "5more" : to_string(2 + i % 4); }), "categorical"},
      {"x", times(14, [](int i) { return i + 1; }), "ignore", "identifier-ignored"},
      {"x", times(9, [](int i) { return 13'800'000'000.0 + 7919 * i * i; }), "ignore", "identifier-ignored"},
      {"userID", listed("[7, 3, 19, 4]"), "ignore", "identifier-ignored"},
      {"PAID", listed("[700, 300, 1900, 400]"), "gaussian"},
      {"age", times(23, [](int i) { return 18 + i; }), "gaussian"},
      {"x", times(6, [](int i) { return "D" + to_string(i + 1); }), "ignore", "identifier-ignored"},
      {"x", times(60, [](int i) { return "2024-01-" + to_string(10 + i / 10); }), "ignore", "date-ignored"},
      {"x", times(30, [](int i) { return i % 2 == 0 ? "08:00" : "12:30"; }), "categorical"},
      {"x", listed(R"([null, "", null])"), "ignore", "empty-column-ignored"},
      {"x", listed(R"(["win a free prize now", "see you at lunch", "are we still on today"])"), "text"},
      {"x", listed(R"(["今天天气真的很好", "明天下午一起开会", "这部电影不太好看"])"), "text"},
      {"x", listed(R"([["a", "b"], ["c"], ["a"]])"), "text"},
      {"x", times(3000, [](int i) { return i > 2500 && i < 2540 ? Value(i / 7.0) : Value(); }), "gaussian"},
      {"x", times(3000, [](int i) { return i < 2700 ? 0 : i / 7.0; }), "gaussian"},
  };
  for (const auto& [name, cells, family, note] : cases) {
    INFO(name << ": " << cells.spelled());
    const auto model = inferred(name, cells);
    CHECK(model->schema().columns[0]->family == family);
    CHECK(codes_of(model->notes()).contains(note));
    auto again = convert::read<LabelTable>(table_of(name, cells));
    CHECK(convert::write_columns(Model::fit(again, {.target = "y", .columns = model->columns()})->columns()) ==
          convert::write_columns(model->columns()));
  }
}

TEST_CASE("an inferred column of numbers follows the data through update, forget and merge", "[classifier]") {
  const Value bits = table_of("x", listed("[0, 1, 1, 0, 1, 0]"));
  const auto model = fitted(bits, Value::object({{"target", "y"}}));
  const auto family = [&] { return model->schema().columns[0]->family; };
  auto twos = convert::read<LabelTable>(table_of("x", listed("[2, 2]")));
  auto halves = convert::read<LabelTable>(table_of("x", listed("[0.5, 2.5, 3.5]")));
  const std::vector<double> before = probabilities(*model, bits);
  model->update(twos);
  CHECK(family() == "categorical");
  CHECK(codes_of(working(*model, R"({"x": 8})").notes) == "nearest-value");
  const auto updated = restore_model(save_model(*model));
  updated->update(halves);
  const auto other = inferred("x", listed("[0.5, 2.5, 3.5]"));
  const auto reversed = restore_model(save_model(*other));
  reversed->merge(*model);
  model->merge(*other);
  CHECK(family() == "gaussian");
  CHECK(are_close(probabilities(*model, bits), probabilities(*updated, bits)));
  CHECK(are_close(probabilities(*reversed, bits), probabilities(*updated, bits)));
  model->forget(halves);
  model->forget(twos);
  CHECK(family() == "bernoulli");
  CHECK(probabilities(*model, bits) == before);
}

TEST_CASE("bad cells and options are refused by name", "[classifier]") {
  const auto [x, options, said] = GENERATE(table<const char*, const char*, const char*>({
      {R"(["1.5", "2.5", "oops", "4", "5.5", "6"])", "{}", "not-a-number: Row 3, column \"x\""},
      {"[1, -2, 3]", R"({"columns": {"x": "poisson"}})", "outside-support: Row 2"},
      {"[1, 2, 1e200]", R"({"columns": {"x": "gaussian"}})", "not-finite: Row 3"},
      {R"(["a", "b", "c"])", R"({"columns": {"x": {"family": "categorical", "levels": ["a", "b"]}}})",
       "undeclared-level"},
      {R"(["a", "b", "c"])", R"({"columns": {"x": {"family": "categorical", "levels": ["a", "a"]}}})",
       "invalid-option: options.columns.x.levels[1]"},
      {"[1, 2, 3]", R"({"columns": {"x": "bernoulli"}})", "missing-option: options.columns.x.levels"},
      {"[1, 2, 3]", R"({"columns": {"x": "binomial"}})", "missing-option: options.columns.x.trials"},
      {"[1, 2, 3]", R"({"columns": {"x": "gauss"}})", "invalid-option: options.columns.x must"},
      {"[1, 2, 3]", R"({"columns": {"x": {"family": "gaussian", "bins": 3}}})", "unknown-option"},
      {"[1, 2, 3]", R"({"columns": {"x": {"family": "binned", "edges": [2, 1]}}})", "invalid-option"},
      {"[1, 2, 3]", R"({"columns": {"x": {"family": "text", "characters": [2, 3], "ngrams": 2}}})",
       "conflicting-options"},
      {"[1, 2, 3]", R"({"columns": {"j": {"family": "joint", "parts": [{"column": "z"}]}}})",
       "invalid-option: options.columns.j.parts[0].column"},
      {"[1, 2, 3]", R"({"columns": {"j": {"family": "joint", "parts": []}}})", "invalid-option"},
      {"[1, 2, 3]", R"({"columns": {"z": "gaussian"}})", "unknown-column"},
      {"[1, 2, 3]", R"({"features": ["y"]})", "conflicting-options"},
      {"[1, -2, 3]", R"({"weight": "x"})", "invalid-weight: Row 2"},
      {"[0.5, 0.2, 1]", R"({"target": ["x"]})", "invalid-labels"},
      {"[null, null, null]", R"({"target": "x"})", "empty-table"},
      {"[1, 2, 3]", R"({"alpha": 1, "m": 1})", "conflicting-options"},
  }));
  const Value all = Value::object({{"target", "y"}}).assign(listed(options));
  const std::string error = failure([&] { fitted(table_of("x", listed(x)), all); });
  INFO(error);
  CHECK(error.starts_with(said));
}

TEST_CASE("a table of queries is told what the model could not use", "[classifier]") {
  const auto model = fitted(
      R"({"Sky Color": ["a", "b"], "note": ["win big money now", "see you at lunch"], "wind": ["p", "q"], "y": [0, 1]})",
      R"({"target": "y"})");
  auto queries =
      convert::read<LabelTable>(json(R"([{"sky_color": "c", "note": "zzz", "rain": 1}, {"sky_color": "a"}])"));
  CHECK(codes_of(model->predict(queries).notes) == "unseen-values unseen-documents columns-absent not-a-feature");
  auto useless = convert::read<LabelTable>(Value::object({{"wind", times(11, [](int) { return "r"; })}}));
  CHECK(code_of_failure([&] { model->predict(useless); }) == "nothing-usable");
  auto misspelt = convert::read<LabelTable>(json(R"([{"note": "hello", "wint": "p", "y": 0}])"));
  CHECK(code_of_failure([&] { model->update(misspelt); }) == "unknown-column");
}

TEST_CASE("models merge only if they count the same things", "[classifier]") {
  const auto with = [](const char* x) {
    return fitted(table_of("x", listed(R"(["a", "b"])")),
                  Value::object({{"target", "y"}, {"columns", Value::object({{"x", listed(x)}})}}));
  };
  const auto [one, other, code] = GENERATE(table<const char*, const char*, const char*>({
      {R"({"family": "categorical", "levels": ["a", "b"]})", R"({"family": "categorical", "levels": ["b", "a"]})", ""},
      {R"({"family": "text", "stopWords": ["The", "of"]})",
       R"({"family": "text", "stopWords": ["of", "the"], "clipQuery": false})", ""},
      {R"({"family": "text", "ngrams": 2})", R"("text")", "model-mismatch"},
      {R"("ignore")", R"("categorical")", "model-mismatch"},
      {R"("categorical")", R"("ignore")", "model-mismatch"},
  }));
  CHECK(code_of_failure([&] { with(one)->merge(*with(other)); }) == code);
}

TEST_CASE("a damaged or newer saved model is refused", "[classifier]") {
  const Value saved = save_model(*inferred("x", listed("[1.5, 2, 4]")));
  const auto [key, value, code] = GENERATE(table<const char*, const char*, const char*>({
      {"format", "null", "not-a-model"},
      {"version", "3", "newer-format"},
      {"classes", R"(["A", "A"])", "damaged-model"},
      {"classWeights", "[1, 1]", "damaged-model"},
      {"statistics", "{}", "damaged-model"},
      {"following", R"(["other"])", "damaged-model"},
      {"calibration", R"({"x": -1, "other": 1})", "damaged-model"},
  }));
  CHECK(code_of_failure([&] { restore_model(Value(saved).set(key, listed(value))); }) == code);
}
