// The way to make a Model from the probabilities that a question states.
#include <string>
#include <utility>
#include <vector>

#include "classifier/explain/given_column.hpp"
#include "classifier/model.hpp"
#include "classifier/saving/saved_model.hpp"
#include "support/limits.hpp"
#include "support/sort.hpp"
#include "support/untyped.hpp"

namespace bayeskit {
namespace {

// The priors, where one class that the likelihoods name may have been left to take the rest.
ByName<Stated> completed_priors(const Input& priors, const Input& likelihoods) {
  if (priors.keys().empty()) priors.reject({"an object of probabilities by class", "各类别的先验概率"});
  auto all = typed<ByName<Stated>>(priors);
  Quantity rest = 1;
  for (const auto& [label, share] : all) rest -= as_probability(share, Place(priors.path())[label]);
  const Input first = likelihoods.keys().empty() ? Input(nullptr) : likelihoods.field(0);
  for (const std::string& label : first.keys()) {
    if (priors[label] || compare_to_one(1 - rest) >= 0) continue;
    all.push_back({label, typed<Stated>(Input(std::exchange(rest, 0).text()))});
  }
  return all;
}

std::unique_ptr<Model> given_model(const Input& likelihoods, Settings settings, DensityReader read_own = nullptr) {
  Schema schema;
  schema.likelihoods = likelihoods ? likelihoods.value() : Value::object();
  schema.reading.ignore_case = true;  // or a query's "Yes" would be taken for the complement of "yes"
  limits::check(settings.class_prior.shares.size(), limits::classes, {"classes", "类别"});
  for (const auto& [label, share] : settings.class_prior.shares) schema.labels.declare(label, Reading());
  std::vector<std::uint32_t> ids = all_ids(schema.class_count());
  sort_ids(ids, [&](auto left, auto right) { return label_precedes(schema.label(left), schema.label(right)); });
  std::vector<std::string> classes;
  classes.reserve(ids.size());
  for (const std::uint32_t id : ids) classes.push_back(schema.label(id).string);
  for (std::size_t j = 0; j < likelihoods.keys().size(); ++j)
    schema.add(std::make_unique<GivenColumn>(Input(schema.likelihoods, "likelihoods"), j, classes, read_own));
  schema.arrange();

  Statistics statistics(schema);
  statistics.class_weights.assign(classes.size(), 1);
  return std::make_unique<Model>(std::move(schema), std::move(settings), std::move(statistics));
}

}  // namespace

std::unique_ptr<Model> Model::from_probabilities(const Input& description, DensityReader read_own) {
  Value options = Value::object();
  for (std::size_t i = 0; i < description.keys().size(); ++i) {
    const std::string& key = description.keys()[i];
    if (key != "priors" && key != "likelihoods" && key != "kind" && key != "query")
      options.append(key, description.value().at(i));
  }
  Settings settings = Settings().with(typed<SettingOptions>({options, description.path()}), description.path());
  const Input priors = description["priors"];
  settings.state_priors(completed_priors(priors, description["likelihoods"]), priors.path());
  return given_model(description["likelihoods"], std::move(settings), read_own);
}

std::unique_ptr<Model> Model::restore(const Input& saved) {
  if (saved.value().get("likelihoods").is_null()) return restore_counts(saved, Sums::exact);
  return refusing_damage(saved, [&] {
    Settings settings = read_settings(saved);
    if (settings.class_prior.shares.empty()) saved["settings"]["classPrior"].reject({"an object", "对象"});
    return given_model(saved["likelihoods"], std::move(settings));
  });
}

}  // namespace bayeskit
