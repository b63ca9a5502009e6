#pragma once

#include "classifier/predictor.hpp"

namespace bayeskit {

// A Naive Bayes model: a schema, statistics and settings, and the predictor that they come to.
// A call that throws leaves it as it was.
class Model {
 public:
  // `options` as for the public `fit`, without `language`. `extra` names further options that the caller has read.
  static std::unique_ptr<Model> fit(Table& table, const Input& options, Input::Names extra = {});
  // The table is a matrix followed by its labels, and perhaps "weights".
  static std::unique_ptr<Model> fit_matrix(Table& table, const Input& options);
  // The same two models before they have learnt a row.
  static std::unique_ptr<Model> plan(Table& table, const Input& options, Input::Names extra, bool needs_labels);
  static std::unique_ptr<Model> plan_matrix(Table& table, const Input& options, Input::Names extra);
  // From `{ priors, likelihoods }` and settings.
  static std::unique_ptr<Model> from_probabilities(const Input& description);
  static std::unique_ptr<Model> restore(const Input& saved);

  Model(Schema schema, Settings settings);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  void update(Table& table);
  void forget(Table& table);
  void merge(const Input& saved);
  void configure(const Input& options);
  // Takes statistics over its own schema, such as EM's.
  void replace(Statistics statistics);
  // Raises each input's factors to a power, until the factors next change.
  void calibrate(std::vector<double> weights);

  // Calls `receive` with each block's first row and outcomes, and says what it could not use.
  Notes predict(Table& table, const std::function<void(std::size_t, const Outcomes&)>& receive);
  // For one row whose cells are in the order of `schema().inputs()`. It lasts until the next call.
  const Outcomes& predict(const Block& row, bool wants_probabilities);
  // For a table of one row.
  Explanation explain(Table& query);

  [[nodiscard]] Value save() const;
  [[nodiscard]] Notes notes();

  [[nodiscard]] Schema& schema() { return schema_; }
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] std::span<const double> calibration() const { return calibration_; }
  [[nodiscard]] const Predictor& predictor();
  // Refuses a model of given probabilities.
  void require_counts() const;

 private:
  // Runs a change, and undoes what it taught the schema if it fails.
  void transact(const std::function<void()>& change);
  void drop_calibration();
  // Whether a column that follows the data has met a number that it has no counts for.
  [[nodiscard]] bool has_new_numbers() const;

  Schema schema_;
  Statistics statistics_;
  Settings settings_;
  std::vector<double> calibration_;
  bool calibration_was_dropped_ = false;

  std::unique_ptr<Predictor> predictor_;
  Encoder row_encoder_;
  Outcomes outcomes_;
};

}  // namespace bayeskit
