// The way to make a Model from the probabilities that a question states.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "classifier/explain/given_column.hpp"
#include "classifier/model.hpp"
#include "support/limits.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

// One class that the likelihoods name may have been left to take what the priors leave.
void complete_priors(ByName<Stated>& priors, const Likelihoods& likelihoods, const Place& place) {
  if (priors.empty()) place.reject(Value::object(), {"an object of probabilities by class", "各类别的先验概率"});
  Quantity sum;
  for (const auto& [label, share] : priors) sum += as_probability(share, place[label]);
  if (likelihoods.empty() || compare_to_one(sum) >= 0) return;
  for (const auto& each : likelihoods[0].value) {
    if (!std::ranges::contains(priors, each.name, &Keyed<Stated>::name))
      return priors.push_back({each.name, stated_as((1 - sum).text(), place)});
  }
}

}  // namespace

std::unique_ptr<Model> Model::from_probabilities(GivenProbabilities given) {
  Settings settings = Settings().with(given.settings, given.place);
  complete_priors(given.priors, given.likelihoods, given.place["priors"]);
  settings.state_priors(given.priors, given.place["priors"]);

  Schema schema;
  schema.stated = std::make_shared<const GivenProbabilities>(std::move(given));
  schema.reading.ignore_case = true;  // or a query's "Yes" would be taken for the complement of "yes"
  limits::check(settings.class_prior.shares.size(), limits::classes, {"classes", "类别"});
  for (const auto& [label, share] : settings.class_prior.shares) schema.labels.declare(label, Reading());
  std::vector<std::uint32_t> ids = all_ids(schema.class_count());
  sort_ids(ids, [&](auto left, auto right) { return label_precedes(schema.label(left), schema.label(right)); });
  std::vector<std::string> classes;
  classes.reserve(ids.size());
  for (const std::uint32_t id : ids) classes.push_back(schema.label(id).string);
  for (std::size_t j = 0; j < schema.stated->likelihoods.size(); ++j)
    schema.add(std::make_unique<GivenColumn>(schema.stated->likelihoods, j, classes));
  schema.arrange();

  Statistics statistics(schema);
  statistics.class_weights.assign(classes.size(), 1);
  return std::make_unique<Model>(std::move(schema), std::move(settings), std::move(statistics));
}

}  // namespace bayeskit
