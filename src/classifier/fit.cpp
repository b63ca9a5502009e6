// The ways to make a Model.
#include "classifier/model.hpp"
#include "classifier/saving/saved_model.hpp"

namespace bayeskit {
namespace {

constexpr Message no_labels{"empty-table",
                            "No row has a label in \"{column}\" and a weight above zero, so there is nothing to learn.",
                            "“{column}”列中没有任何带标签且权重大于零的行，无法训练。"};

Settings read_settings(const Input& options, Input::Names own, Input::Names extra) {
  std::vector<std::string_view> allowed(own);
  allowed.insert(allowed.end(), extra.begin(), extra.end());
  allowed.insert(allowed.end(), Settings::option_names.begin(), Settings::option_names.end());
  options.allow(allowed);
  Settings settings;
  settings.override_with(options);
  return settings;
}

// Also brings out whatever is wrong between the settings and the classes.
std::unique_ptr<Model> ready(std::unique_ptr<Model> model) {
  static_cast<void>(model->predictor());
  return model;
}

std::unique_ptr<Model> trained(std::unique_ptr<Model> model, Table& table) {
  model->update(table);
  model->schema().close_inferred_columns();
  if (table.rows > 0 && model->predictor().classes() == 0)
    fail(no_labels, {{"column", model->schema().target.front()}});
  return ready(std::move(model));
}

// The priors, where one class that the likelihoods name may have been left to take the rest.
Value completed_priors(const Input& description) {
  const Input priors = description["priors"];
  if (priors.keys().empty()) priors.reject({"an object of probabilities by class", "各类别的先验概率"});
  Value all = priors.value();
  Quantity rest = 1;
  for (std::size_t i = 0; i < priors.keys().size(); ++i) rest -= read_probability(priors.field(i));
  const Input likelihoods = description["likelihoods"];
  for (const std::string& label :
       likelihoods.keys().empty() ? std::span<const std::string>() : likelihoods.field(0).keys()) {
    if (priors[label] || compare_to_one(1 - rest) >= 0) continue;
    all.set(label, rest.text());
    rest = 0;
  }
  return all;
}

}  // namespace

std::unique_ptr<Model> Model::plan(Table& table, const Input& options, Input::Names extra, bool needs_labels) {
  Settings settings =
      read_settings(options, {"target", "features", "columns", "weight", "missing", "ignoreCase", "decimal"}, extra);
  return std::make_unique<Model>(plan_schema(table, options, needs_labels), std::move(settings));
}

std::unique_ptr<Model> Model::plan_matrix(Table& table, const Input& options, Input::Names extra) {
  Settings settings = read_settings(options, {"family", "classes"}, extra);
  return std::make_unique<Model>(plan_matrix_schema(table, options), std::move(settings));
}

std::unique_ptr<Model> Model::fit(Table& table, const Input& options, Input::Names extra) {
  return trained(plan(table, options, extra, true), table);
}

std::unique_ptr<Model> Model::fit_matrix(Table& table, const Input& options) {
  return trained(plan_matrix(table, options, {}), table);
}

std::unique_ptr<Model> Model::from_probabilities(const Input& description) {
  Settings settings = read_settings(description, {"priors", "likelihoods", "kind", "query"}, {});
  settings.set_class_prior(Input(completed_priors(description), description["priors"].path()));
  Schema schema = given_schema(description["likelihoods"]);
  for (const std::string& label : settings.class_prior.keys()) schema.labels.declare(label, Reading());
  auto model = std::make_unique<Model>(std::move(schema), std::move(settings));
  model->statistics_.class_weights.assign(model->schema_.class_count(), 1);
  return ready(std::move(model));
}

std::unique_ptr<Model> Model::restore(const Input& saved) {
  std::unique_ptr<Model> model;
  refusing_damage([&] {
    Schema schema = read_schema(saved);
    model = std::make_unique<Model>(std::move(schema), read_settings(saved["settings"], {}, {}));
    model->replace(read_statistics(model->schema_, saved));
    if (saved["calibration"]) model->calibrate(read_by_column(model->schema_, saved["calibration"]));
    model = ready(std::move(model));
  });
  return model;
}

}  // namespace bayeskit
