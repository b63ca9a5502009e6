// Saved models. The input is a list of edits to a sound one, since random bytes would never get past its first field.
// To see the model behind a finding, run the target on its file with SHOW_MODEL=1.
#include <fuzzer/FuzzedDataProvider.h>

#include <array>
#include <cmath>
#include <vector>

#include "convert/classifier.hpp"
#include "convert/table.hpp"
#include "fuzz.hpp"
#include "saving/saved_model.hpp"
#include "table/label_table.hpp"

namespace bayeskit::fuzz {
namespace {

Value rows() {
  const Value counts = Value::list({1, 2, 2, 4, 3, 5});
  Value table = Value::object({{"y", Value::list({"A", "A", "A", "B", "B", "B"})},
                               {"A", Value::list({1, 0.75, 1, 0, 0.25, 0})},
                               {"B", Value::list({0, 0.25, 0, 1, 0.75, 1})},
                               {"categorical", Value::list({"p", "q", "p", 7, nullptr, "q"})},
                               {"bernoulli", Value::list({0, 1, 1, 0, 0, 1})},
                               {"text", Value::list({"a b", "b c", "a", "c 瓜", "d d", ""})}});
  for (const char* family : {"gaussian", "lognormal", "exponential", "poisson", "geometric", "binomial", "uniform",
                             "binned", "kernel", "student"})
    table.set(family, counts);
  return table;
}

// A model of one family, which is fitted to the column of that name.
Value saved_model(const Value& column, Fields more = {}) {
  const Value all = rows();
  const std::string name = column.get("family").string();
  Value options = Value::object({{"target", "y"}, {"columns", Value::object({{name, column}})}});
  options.assign(Value::object(more));
  auto table = convert::read<LabelTable>(
      Input(Value::object({{name, all.get(name)}, {"y", all.get("y")}, {"A", all.get("A")}, {"B", all.get("B")}})));
  return save_model(*Model::fit(table, convert::read<FitOptions>(options)));
}

std::vector<Value> sound_models() {
  const auto family = [](const char* name) { return Value::object({{"family", name}}); };
  std::vector<Value> models;
  for (const char* name : {"categorical", "bernoulli", "gaussian", "lognormal", "exponential", "poisson", "geometric",
                           "uniform", "binned", "kernel", "student"})
    models.push_back(saved_model(family(name)));
  for (const char* kind : {"multinomial", "bernoulli", "binary", "complement"})
    models.push_back(saved_model(family("text").set("model", kind)));
  models.push_back(saved_model(family("binomial").set("trials", 5), {{"weight", "A"}}));
  models.push_back(saved_model(family("gaussian"), {{"target", Value::list({"A", "B"})}, {"variance", "unbiased"}}));
  const Value parts = Value::list(
      {Value::object({{"column", "A"}, {"cuts", Value::list({0.5})}}), Value::object({{"column", "categorical"}})});
  const Value joint = Value::object({{"joint", family("joint").set("parts", parts).set("weight", 0.5)}});
  models.push_back(saved_model(family("categorical"), {{"columns", joint}}));
  const Value shares = Value::object({{"A", "1/4"}, {"B", 0.75}});
  models.push_back(
      saved_model(family("categorical"),
                  {{"m", 2}, {"classPrior", shares}, {"loss", Value::object({{"A", shares}, {"B", shares}})}}));
  const Value curve = family("gaussian").set("mean", 1).set("variance", 2);
  const Value likelihoods = Value::object(
      {{"categorical",
        Value::object({{"A", Value::object({{"p", 0.5}, {"q", 0.5}})}, {"B", Value::object({{"p", 1}})}})},
       {"gaussian", Value::object({{"A", curve}, {"B", curve}})}});
  models.push_back(save_model(*Model::from_probabilities(
      convert::read_probabilities(Value::object({{"priors", shares}, {"likelihoods", likelihoods}})))));
  return models;
}

Value part_of(const Value& value, FuzzedDataProvider& choices) {
  if (value.size() == 0 || choices.ConsumeIntegralInRange(0, 3) == 0) return value;
  return part_of(value.at(choices.ConsumeIntegralInRange<std::size_t>(0, value.size() - 1)), choices);
}

Value replacement(const Value& old, std::span<const Value> models, FuzzedDataProvider& choices) {
  constexpr std::array<double, 12> edges{-1, 0, 0.5, 5e-324, 1e-300, 1e6, 0x1p32, 0x1p53, 1e100, 1e308, HUGE_VAL, NAN};
  switch (choices.ConsumeIntegralInRange(0, 6)) {
    case 0:
      return {};
    case 1:
      return choices.ConsumeBool();
    case 2:
      return choices.PickValueInArray(edges);
    case 3:
      return old.number() + choices.ConsumeIntegralInRange(-8, 8);
    case 4:
      return choices.ConsumeRandomLengthString(24);
    default:
      return part_of(models[choices.ConsumeIntegralInRange<std::size_t>(0, models.size() - 1)], choices);
  }
}

// Replaces, drops, repeats or renames one part, at any depth.
Value edited(const Value& value, std::span<const Value> models, FuzzedDataProvider& choices) {
  const int edit = choices.ConsumeIntegralInRange(0, 15);
  if (value.size() == 0 || edit == 15) return replacement(value, models, choices);
  const auto chosen = choices.ConsumeIntegralInRange<std::size_t>(0, value.size() - 1);
  Value result = value.is_list() ? Value::list() : Value::object();
  const auto add = [&](std::string_view key, const Value& item) {
    value.is_list() ? result.push(item) : result.set(key, item);
  };
  for (std::size_t i = 0; i < value.size(); ++i) {
    const std::string key = value.is_list() ? "" : value.keys()[i];
    if (i != chosen || edit == 14) add(key, value.at(i));
    if (i == chosen && edit >= 13) add(replacement({}, models, choices).string(), value.at(i));
    if (i == chosen && edit < 12) add(key, edited(value.at(i), models, choices));
  }
  return result;
}

std::string shown(const Value& value) {
  if (!value.is_list() && !value.is_object()) return value.is_string() ? '"' + value.string() + '"' : value.spelled();
  std::string text;
  for (std::size_t i = 0; i < value.size(); ++i) {
    text += (i > 0 ? "," : "") + (value.is_list() ? "" : shown(value.keys()[i]) + ":") + shown(value.at(i));
  }
  return value.is_list() ? '[' + text + ']' : '{' + text + '}';
}

// Whatever `restore` accepts must be a model that works.
void use(Model& model, const Value& saved) {
  auto table = convert::read<LabelTable>(Input(rows()));
  auto query = convert::read<LabelTable>(Input(Value::object({{"categorical", Value::list({"p"})},
                                                              {"gaussian", Value::list({2})},
                                                              {"text", Value::list({"a d"})},
                                                              {"kernel", Value::list({2})},
                                                              {"poisson", Value::list({2})}})));
  attempt([&] {
    model.predict(table, Wanted::probabilities, [&](std::size_t, const Outcomes& outcomes) {
      for (std::size_t i = 0; i < outcomes.best.size() * model.predictor().classes(); ++i)
        require(outcomes.probabilities[i] >= 0 && outcomes.probabilities[i] <= 1 + 1e-12);
    });
  });
  attempt([&] { convert::write_explanation(model.explain(query)); });
  attempt([&] { fitted_tables(model.predictor(), 10); });
  attempt([&] { most_telling(model.predictor(), 3); });
  attempt([&] { static_cast<void>(model.notes()); });
  require(attempt([&] { restore_model(Input(save_model(model))); }));
  attempt([&] { model.merge(*restore_model(saved)); });
  attempt([&] { model.forget(table); });
  attempt([&] { model.update(table); });
}

}  // namespace

void exercise(std::string_view input) {
  static std::vector<Value> models;
  if (models.empty()) require(attempt([] { models = sound_models(); }));
  FuzzedDataProvider choices(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
  const Value& sound = models[choices.ConsumeIntegralInRange<std::size_t>(0, models.size() - 1)];
  Value saved = sound;
  for (int edits = 0; edits < 6 && choices.remaining_bytes() > 0; ++edits) saved = edited(saved, models, choices);
  if (std::getenv("SHOW_MODEL") != nullptr) std::fprintf(stderr, "%s\n", shown(saved).c_str());
  use(*restore_model(Input(saved)), sound);
}

}  // namespace bayeskit::fuzz
