#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "classifier/options.hpp"
#include "classifier/score/predictor.hpp"

namespace bayeskit {

struct Explanation;

struct Predictions {
  std::vector<Label> labels;          // missing where the model gives no answer
  std::vector<double> probabilities;  // row by row, in the order of the classes
  Notes notes;
};

// A Naive Bayes model: a schema, statistics and settings, and the predictor that they come to.
// A call that throws leaves it as it was.
class Model {
 public:
  static std::unique_ptr<Model> fit(Table& table, const FitOptions& options);
  // The table is a matrix followed by its labels, and perhaps "weights".
  static std::unique_ptr<Model> fit_matrix(Table& table, const MatrixOptions& options);
  // The same two models before they have learnt a row. `train` finishes the fit.
  static std::unique_ptr<Model> plan(Table& table, const FitOptions& options, bool needs_labels = true);
  static std::unique_ptr<Model> plan_matrix(Table& table, const MatrixOptions& options);
  static std::unique_ptr<Model> from_probabilities(GivenProbabilities given);

  // Fails if the settings do not suit the classes.
  Model(Schema schema, Settings settings, std::optional<Statistics> statistics = {});
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  // For a model that has learnt nothing yet.
  void tune(const Tuning& tuning);
  void train(Table& table);

  void update(Table& table);
  void forget(Table& table);
  void merge(const Model& other);
  void configure(const SettingOptions& options);
  // The weights last through every later change.
  void reweigh(const Weights& weights);
  // Drops the words of each text column that say least about the class.
  void prune(const PruneOptions& options);
  // Takes statistics over its own schema, such as EM's.
  void replace(Statistics statistics);

  [[nodiscard]] std::vector<Label> classes();
  Predictions predict(Table& table);
  // Calls `receive` with each block's first row and outcomes, and says what it could not use.
  Notes predict(Table& table, Wanted wanted, const std::function<void(std::size_t, const Outcomes&)>& receive);
  // For one row whose cells are in the order of `schema().inputs()`. It lasts until the next call.
  const Outcomes& predict(const Block& row, Wanted wanted);
  // For a table of one row.
  Explanation explain(Table& query);

  // What makes the same columns in another model, which can then be merged with this one.
  [[nodiscard]] std::vector<ColumnSpec> columns() const;
  [[nodiscard]] Notes notes();

  [[nodiscard]] Schema& schema() { return schema_; }
  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Predictor& predictor();
  // Refuses a model of given probabilities.
  void require_counts() const;

 private:
  // Runs a change, and undoes what it taught the schema if it fails.
  void transact(const std::function<void()>& change);
  // Whether a column that follows the data has met a number that it has no counts for.
  [[nodiscard]] bool has_new_numbers() const;

  Schema schema_;
  Statistics statistics_;
  Settings settings_;

  std::unique_ptr<Predictor> predictor_;
  Encoder row_encoder_;
  Outcomes outcomes_;
};

}  // namespace bayeskit
