#include "classifier/model.hpp"

#include "classifier/learn/following.hpp"
#include "classifier/query_report.hpp"
#include "classifier/saving/saved_model.hpp"
#include "classifier/schema/batch_reader.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Message no_counts{
    "given-model", "This model was built from given probabilities, so it has no counts to change or to validate.",
    "该模型由给定的概率构成，没有可供修改或验证的计数。"};
constexpr Message unlabelled{"unlabelled-rows", "Rows without a label are left out: {rows}.",
                             "有 {rows} 行没有标签，未参与训练。"};
constexpr Message one_class{"one-class", "Every row is of class \"{class}\", so its probability is always 1.",
                            "所有行都属于类别“{class}”，因此它的概率恒为 1。"};
constexpr Message no_features{"no-features", "No column is used, so predictions are the class priors.",
                              "没有使用任何特征列，预测结果就是类别先验。"};
constexpr Message inexact_sums{
    "sums-not-exact", "Past {rows} rows or {cells} numeric cells, means and variances are decimals and not fractions.",
    "超过 {rows} 行或 {cells} 个数值单元格时，均值和方差以小数而非分数给出。"};
constexpr Message calibrated{"calibrated", "The model is calibrated: each factor is raised to its column's weight.",
                             "模型已校准：每个因子都取其所在列权重的幂。"};
constexpr Message calibration_dropped{"calibration-dropped",
                                      "The model has changed, so its calibration was dropped. Calibrate it again.",
                                      "模型已改变，原有校准已失效，请重新校准。"};

bool has_many_values(const Column& column) { return column.levels->end() > Levels::first + NumberTally::most_values; }

}  // namespace

Model::Model(Schema schema, Settings settings)
    : schema_(std::move(schema)), statistics_(schema_), settings_(std::move(settings)), row_encoder_(schema_, nullptr) {
  schema_.commit();
  statistics_.grow(schema_);
}

Model::~Model() = default;

const Predictor& Model::predictor() {
  if (!predictor_) predictor_ = std::make_unique<Predictor>(schema_, statistics_, settings_, calibration_);
  return *predictor_;
}

void Model::require_counts() const {
  if (!schema_.given.is_null()) fail(no_counts);
}

void Model::transact(const std::function<void()>& change) {
  try {
    change();
  } catch (...) {
    schema_.roll_back();
    throw;
  }
  schema_.commit();
  predictor_.reset();
  drop_calibration();
}

void Model::replace(Statistics statistics) {
  transact([&] {
    follow_data(schema_, statistics);
    // A new class may lack its prior or its loss, which must come out before the change is made.
    if (settings_.names_classes()) static_cast<void>(Predictor(schema_, statistics, settings_));
    statistics_ = std::move(statistics);
  });
}

bool Model::has_new_numbers() const {
  for (std::size_t j = 0; j < statistics_.categories.size(); ++j) {
    const Column& column = *schema_.inputs(Group::categorical)[j];
    if (column.follows_data && column.levels->end() > statistics_.categories[j].levels()) return true;
  }
  return false;
}

void Model::update(Table& table) {
  require_counts();
  if (table.rows == 0) return;
  std::optional<Statistics> staged;
  transact([&] {
    std::optional<BatchReader> reader(std::in_place, schema_, table, Purpose::learn, BatchReader::Labels::required);
    while (reader->next()) {
      const Block& block = reader->batch().block;
      const std::size_t end = block.first_row + block.rows;
      // A lone batch has been checked whole by now, so it goes straight in, and a small update copies nothing.
      if (block.first_row == 0) {
        if (!reader->is_last() || settings_.names_classes() ||
            schema_.class_count() > statistics_.class_weights.size() || has_new_numbers())
          staged = statistics_;
        predictor_.reset();
        (staged ? *staged : statistics_).expect_rows(static_cast<double>(table.rows));
      }
      Statistics& target = staged ? *staged : statistics_;
      target.grow(schema_);
      target.add(reader->batch(), reader->membership());
      // Waiting for the last row would make a category of every measurement on the way.
      if (!staged || !make_gaussian(schema_, target, has_many_values)) continue;
      target.expect_rows(static_cast<double>(table.rows - end));
      reader.emplace(schema_, table, Purpose::learn, BatchReader::Labels::required, end);
    }
    if (staged) {
      replace(std::move(*staged));
    } else {
      follow_data(schema_, statistics_);
    }
  });
}

void Model::forget(Table& table) {
  require_counts();
  if (table.rows == 0) return;
  transact([&] {
    Statistics taken(schema_);
    taken.has_exact_sums = statistics_.has_exact_sums;
    for (BatchReader reader(schema_, table, Purpose::learn, BatchReader::Labels::required); reader.next();) {
      taken.grow(schema_);
      taken.add(reader.batch(), reader.membership());
    }
    Statistics rest = statistics_;
    rest.grow(schema_);
    rest.subtract(taken, schema_);
    follow_data(schema_, rest);
    statistics_ = std::move(rest);
  });
}

void Model::merge(const Input& saved) {
  require_counts();
  transact([&] {
    Statistics sum = statistics_;
    Statistics added(schema_);
    refusing_damage([&] {
      // Where the two have inferred different families, a Gaussian can take in the numbers of both.
      const Dictionary differing = check_mergeable(schema_, saved);
      make_gaussian(schema_, sum,
                    [&](const Column& column) { return differing.find(column.name) != Dictionary::absent; });
      added = read_statistics(schema_, saved);
    });
    sum.grow(schema_);
    sum.add(added);
    replace(std::move(sum));
  });
}

void Model::configure(const Input& options) {
  options.allow(Settings::option_names);
  Settings changed = settings_;
  changed.override_with(options);
  static_cast<void>(Predictor(schema_, statistics_, changed));
  const bool keeps_calibration = changed.estimates_like(settings_);
  predictor_.reset();
  settings_ = std::move(changed);
  if (!keeps_calibration) drop_calibration();
}

void Model::drop_calibration() {
  calibration_was_dropped_ = calibration_was_dropped_ || !calibration_.empty();
  calibration_.clear();
}

void Model::calibrate(std::vector<double> weights) {
  predictor_.reset();
  calibration_ = std::move(weights);
  calibration_was_dropped_ = false;
}

Notes Model::predict(Table& table, const std::function<void(std::size_t, const Outcomes&)>& receive) {
  Outcomes outcomes;
  BatchReader reader(schema_, table, predictor().purpose(), BatchReader::Labels::skipped);
  QueryReport report(predictor(), reader.match());
  while (reader.next()) {
    predictor().predict(reader.batch(), outcomes);
    report.add(reader.batch());
    receive(reader.batch().block.first_row, outcomes);
  }
  return report.conclude();
}

const Outcomes& Model::predict(const Block& row, bool wants_probabilities) {
  const Predictor& current = predictor();
  current.predict(row_encoder_.encode(row, current.purpose()), outcomes_, wants_probabilities);
  return outcomes_;
}

Explanation Model::explain(Table& query) {
  query.is_query = true;
  BatchReader reader(schema_, query, settings_.unseen == Unseen::skip ? Purpose::explain : Purpose::inspect,
                     BatchReader::Labels::skipped);
  reader.next();
  Explanation explanation = bayeskit::explain(predictor(), reader.batch());

  if (!reader.match().strangers.empty()) explanation.notes.push_back(strangers_note(reader.match()));
  // What was decided about the parameters is part of the working.
  for (const auto& scorer : predictor().scorers())
    explanation.notes.insert(explanation.notes.end(), scorer->notes.begin(), scorer->notes.end());
  if (predictor().classes() == 1)
    explanation.notes.push_back(note(one_class, {{"class", predictor().basis().label(0)}}));
  if (!calibration_.empty()) explanation.notes.push_back(note(calibrated));
  return explanation;
}

Notes Model::notes() {
  Notes all;
  schema_.add_notes(all);
  if (statistics_.unlabelled_rows > 0) all.push_back(note(unlabelled, {{"rows", statistics_.unlabelled_rows}}));
  if (predictor().classes() == 1) all.push_back(note(one_class, {{"class", predictor().basis().label(0)}}));
  if (schema_.inputs().empty()) all.push_back(note(no_features));
  for (const auto& scorer : predictor().scorers()) all.insert(all.end(), scorer->notes.begin(), scorer->notes.end());
  if (!statistics_.has_exact_sums && schema_.offset(Group::categorical) > 0) {
    all.push_back(note(inexact_sums, {{"rows", limits::exact_rows}, {"cells", limits::exact_cells}}));
  }
  if (!calibration_.empty()) all.push_back(note(calibrated));
  if (calibration_was_dropped_) all.push_back(note(calibration_dropped));
  return all;
}

Value Model::save() const {
  Value saved = save_schema(schema_);
  saved.append("settings", settings_);
  save_statistics(schema_, statistics_, saved);
  if (!calibration_.empty()) saved.append("calibration", save_by_column(schema_, calibration_));
  return saved;
}

}  // namespace bayeskit
