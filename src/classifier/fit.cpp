// The ways to make a Model from a table.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "classifier/model.hpp"

namespace bayeskit {
namespace {

constexpr Message no_labels{"empty-table",
                            "No row has a label in \"{column}\" and a weight above zero, so there is nothing to learn.",
                            "“{column}”列中没有任何带标签且权重大于零的行，无法训练。"};

// The names of its columns, and a number where that is taken.
ColumnSpec joint_spec(const JointFactor& joint, const Schema& schema, std::span<Column* const> inputs) {
  JointSpec family{{}, joint.smoothing};
  std::string columns;
  for (const auto& [input, cuts] : joint.parts) {
    family.parts.push_back({inputs[input]->name, cuts});
    columns += (columns.empty() ? "" : ", ") + inputs[input]->name;
  }
  const std::vector<std::string> taken = schema.names();
  std::string name = columns;
  for (int n = 2; std::ranges::contains(taken, name); ++n) name = columns + " (" + std::to_string(n) + ")";
  return {name, {.family = family, .weight = joint.weight}};
}

}  // namespace

std::unique_ptr<Model> Model::plan(Table& table, const FitOptions& options, bool needs_labels) {
  Settings settings = Settings().with(options.settings);
  return std::make_unique<Model>(plan_schema(table, options, needs_labels), std::move(settings));
}

std::unique_ptr<Model> Model::plan_matrix(Table& table, const MatrixOptions& options) {
  Settings settings = Settings().with(options.settings);
  return std::make_unique<Model>(plan_matrix_schema(table, options), std::move(settings));
}

void Model::tune(const Tuning& tuning) {
  if (statistics_.rows > 0) throw std::logic_error("a model is tuned before it learns");
  predictor_.reset();
  std::vector<Column*> inputs(schema_.inputs().begin(), schema_.inputs().end());
  schema_.prior_weight = tuning.prior_weight;
  for (std::size_t i = 0; i < tuning.weights.size(); ++i) inputs.at(i)->weight = tuning.weights[i];
  for (const std::size_t input : tuning.heavy_tailed) {
    inputs[input] = &schema_.replace(*inputs.at(input), StudentSpec{});
    inputs[input]->follows_data = false;
  }
  schema_.arrange();
  for (const JointFactor& joint : tuning.joints) schema_.add(joint_spec(joint, schema_, inputs));
  schema_.arrange();
  schema_.commit();
  statistics_ = Statistics(schema_);
  statistics_.grow(schema_);
}

void Model::train(Table& table) {
  update(table);
  schema_.close_inferred_columns();
  predictor_.reset();
  if (predictor().classes() == 0 && table.rows > 0) fail(no_labels, {{"column", schema_.target.front()}});
}

std::unique_ptr<Model> Model::fit(Table& table, const FitOptions& options) {
  std::unique_ptr<Model> model = plan(table, options);
  model->train(table);
  return model;
}

std::unique_ptr<Model> Model::fit_matrix(Table& table, const MatrixOptions& options) {
  std::unique_ptr<Model> model = plan_matrix(table, options);
  model->train(table);
  return model;
}

}  // namespace bayeskit
