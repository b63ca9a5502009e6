#include "evaluation/tuning/blank.hpp"

#include <utility>

namespace bayeskit::evaluation {

std::unique_ptr<Model> blank_like(const Schema& fitted, Settings settings,
                                  const std::function<ColumnFamily(const Column&)>& family_of) {
  Schema schema;
  schema.target = fitted.target;
  schema.has_soft_labels = fitted.has_soft_labels;
  schema.weight = fitted.weight;
  schema.reading = fitted.reading;
  schema.prior_weight = fitted.prior_weight;
  schema.labels = fitted.labels;
  schema.decisions = fitted.decisions;
  if (fitted.matrix) {
    schema.add_matrix(*fitted.matrix);
  } else {
    for (const auto& old : fitted.columns) {
      Column& column = schema.add({old->name, {family_of(*old)}});
      column.notation = old->notation;
      column.weight = old->weight;
      column.follows_data = old->follows_data && column.kind == old->kind;
    }
  }
  schema.arrange();
  return std::make_unique<Model>(std::move(schema), std::move(settings));
}

}  // namespace bayeskit::evaluation
