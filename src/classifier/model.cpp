#include "classifier/model.hpp"

#include "classifier/learn/following.hpp"
#include "classifier/learn/merging.hpp"
#include "classifier/learn/pruning.hpp"
#include "classifier/schema/labelled_reader.hpp"
#include "classifier/score/query_report.hpp"

namespace bayeskit {
namespace {

constexpr Message no_counts{
    "given-model", "This model was built from given probabilities, so it has no counts to change or to validate.",
    "该模型由给定的概率构成，没有可供修改或验证的计数。"};

bool has_many_values(const CategoricalColumn& column) {
  return column.levels.end() > Levels::first + FewValues::most_values;
}

}  // namespace

Model::Model(Schema schema, Settings settings, std::optional<Statistics> statistics)
    : schema_(std::move(schema)),
      statistics_(statistics ? std::move(*statistics) : Statistics(schema_)),
      settings_(std::move(settings)),
      row_encoder_(schema_, nullptr) {
  schema_.commit();
  statistics_.grow(schema_);
  static_cast<void>(predictor());
}

Model::~Model() = default;

const Predictor& Model::predictor() {
  if (!predictor_) predictor_ = std::make_unique<Predictor>(schema_, statistics_, settings_, schema_.weights());
  return *predictor_;
}

void Model::require_counts() const {
  if (schema_.stated) fail(no_counts);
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
  return std::ranges::any_of(schema_.categories, [&](const CategoricalColumn* column) {
    return column->follows_data && column->levels.end() > statistics_.categories[column->index].levels();
  });
}

void Model::update(Table& table) {
  require_counts();
  if (table.rows == 0) return;
  std::optional<Statistics> staged;
  transact([&] {
    std::optional<LabelledReader> reader(std::in_place, schema_, table, Purpose::learn);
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
      reader.emplace(schema_, table, Purpose::learn, LabelUse::required, end);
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
    for (LabelledReader reader(schema_, table, Purpose::learn); reader.next();) {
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

void Model::merge(const Model& other) {
  require_counts();
  transact([&] {
    Statistics sum = statistics_;
    merge_statistics(schema_, sum, other.schema_, other.statistics_);
    replace(std::move(sum));
  });
}

void Model::prune(const PruneOptions& options) {
  require_counts();
  transact([&] { prune_words(schema_, statistics_, options); });
}

void Model::configure(const SettingOptions& options) {
  Settings changed = settings_.with(options, "settings");
  static_cast<void>(Predictor(schema_, statistics_, changed));
  predictor_.reset();
  settings_ = std::move(changed);
}

void Model::reweigh(const Weights& weights) {
  predictor_.reset();
  schema_.prior_weight = weights.prior;
  for (Column* column : schema_.factors())
    column->weight = weights.factors.empty() ? 1 : weights.factors.at(schema_.position(*column));
}

std::vector<Label> Model::classes() {
  std::vector<Label> labels;
  for (const std::uint32_t id : predictor().basis().classes) labels.push_back(schema_.label(id));
  return labels;
}

std::vector<ColumnSpec> Model::columns() const {
  std::vector<ColumnSpec> specs;
  specs.reserve(schema_.columns.size());
  for (const auto& column : schema_.columns) specs.push_back(column->spec());
  return specs;
}

Notes Model::predict(Table& table, Wanted wanted, const std::function<void(std::size_t, const Outcomes&)>& receive) {
  Outcomes outcomes;
  BatchReader reader(schema_, table, predictor().purpose());
  QueryReport report(predictor(), reader.match());
  while (reader.next()) {
    predictor().predict(reader.batch(), outcomes, wanted);
    report.add(reader.batch());
    receive(reader.batch().block.first_row, outcomes);
  }
  return report.conclude();
}

Predictions Model::predict(Table& table) {
  Predictions all;
  const std::vector<Label> answers = predictor().answers();
  all.notes = predict(table, Wanted::probabilities, [&](std::size_t /*first_row*/, const Outcomes& outcomes) {
    for (const std::int32_t best : outcomes.best)
      all.labels.push_back(best < 0 ? Label() : answers[static_cast<std::size_t>(best)]);
    all.probabilities.append_range(
        std::span(outcomes.probabilities).first(outcomes.best.size() * predictor().classes()));
  });
  return all;
}

const Outcomes& Model::predict(const Block& row, Wanted wanted) {
  const Predictor& current = predictor();
  current.predict(row_encoder_.encode(row, current.purpose()), outcomes_, wanted);
  return outcomes_;
}

}  // namespace bayeskit
