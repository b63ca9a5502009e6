#include <algorithm>

#include "classifier/explain/given.hpp"
#include "convert/classifier.hpp"
#include "saving/saved_model.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

using Ids = std::vector<std::uint32_t>;

Value save_counts(const CountTable& table, const Ids& levels, const Ids& classes) {
  Value lists = Value::list();
  for (std::vector<double>& pairs : table.non_zero(levels, classes)) lists.push(std::move(pairs));
  return lists;
}

std::vector<double> chosen(const std::vector<double>& numbers, const Ids& ids) {
  std::vector<double> result;
  for (const std::uint32_t id : ids) result.push_back(numbers[id]);
  return result;
}

Value save_numeric(const NumericStatistics& statistics, std::size_t column, const Ids& classes) {
  std::vector<double> moments;
  std::vector<double> first_bounds;
  bool are_implied = true;
  Value sums = Value::list();
  Value values = Value::list();
  for (const std::uint32_t id : classes) {
    const std::size_t i = statistics.at(id, column);
    const auto& [pivot, weight, first, second, gross, gross_first] = statistics.moments[i];
    moments.insert(moments.end(),
                   {pivot, weight.high, weight.low, first.high, first.low, second.high, second.low, gross});
    first_bounds.push_back(gross_first);
    are_implied = are_implied && gross_first == implied_gross_first(gross, weight.high);
    if (!statistics.exact.empty()) {
      const ExactSums& exact = statistics.exact[i];
      sums.push(exact.is_exact() ? Value::list({exact.weight.text(), exact.sum.text(), exact.squares.text()})
                                 : Value());
    }
    if (!statistics.columns[column]->keeps_values()) continue;
    std::vector<double> pairs;
    for (const auto& [value, count] : statistics.values[i].sorted()) pairs.insert(pairs.end(), {value, count});
    values.push(pairs);
  }
  Value saved = Value::object({{"moments", moments}});
  if (!are_implied) saved.append("grossFirst", first_bounds);
  if (sums.size() > 0) saved.append("sums", sums);
  if (values.size() > 0) saved.append("values", values);
  return saved;
}

Value save_gaussian(const Statistics& statistics, std::size_t column, const Ids& classes) {
  Value saved = save_numeric(statistics.gaussians, column, classes);
  if (statistics.few_values.empty() || !statistics.few_values[column].is_kept) return saved;
  const FewValues& few = statistics.few_values[column];
  return saved.append("levels", few.values)
      .append("counts", save_counts(few.counts, all_ids(few.values.size()), classes));
}

Value save_levels(const CountTable& table, const Ids& classes, const std::function<Value(std::uint32_t)>& value_of) {
  const std::vector<double> totals = table.level_totals();
  Ids codes;
  Value levels = Value::list();
  for (std::uint32_t code = Levels::first; code < totals.size(); ++code) {
    if (totals[code] == 0) continue;
    codes.push_back(code);
    levels.push(value_of(code));
  }
  return Value::object({{"levels", levels}, {"counts", save_counts(table, codes, classes)}});
}

Value save_words(const WordColumn& column, const WordCounts& counts, const Ids& classes) {
  Ids ids = all_ids(counts.by_word.size());
  Value saved =
      Value::object({{"documents", chosen(counts.documents, classes)}, {"totals", chosen(counts.by_class, classes)}});
  if (!column.is_closed) {
    std::erase_if(ids, [&](std::uint32_t id) { return counts.by_word[id] == 0; });
    std::vector<std::string> words;
    words.reserve(ids.size());
    for (const std::uint32_t id : ids) words.push_back(column.word(id).string);
    saved.append("words", std::move(words));
  }
  saved.append("counts", save_counts(counts.counts, ids, classes));
  // Summing fractional counts again would differ in the last bit, and this model's probabilities are made of the sums.
  if (column.model == EventModel::complement) saved.append("uses", chosen(counts.by_word, ids));
  if (counts.missing.levels() > 0) saved.append("missing", save_counts(counts.missing, ids, classes));
  return saved;
}

void save_names(const Schema& schema, std::string_view field, bool (*is_listed)(const Column&), Value& saved) {
  Value names = Value::list();
  for (const auto& column : schema.columns) {
    if (is_listed(*column)) names.push(column->name);
  }
  if (names.size() > 0) saved.append(field, names);
}

void save_schema(const Schema& schema, std::vector<ColumnSpec> columns, Value& saved) {
  for (ColumnSpec& column : columns) column.options.weight.reset();
  if (schema.matrix) {
    saved.append("matrix",
                 Value::object({{"family", convert::write(schema.matrix->family)}, {"cols", schema.matrix->width}}));
    const bool has_heavy_tails =
        std::ranges::contains(schema.gaussians, NumericColumn::Fit::heavy_tails, &NumericColumn::fit);
    if (has_heavy_tails || !schema.joints.empty()) saved.append("columns", convert::write_columns(columns));
  } else {
    Value decisions = Value::object();
    for (const auto& [column, reason] : schema.decisions) decisions.append(column, convert::write(reason));
    saved.append("columns", convert::write_columns(columns))
        .append("decisions", decisions)
        .append("weight", schema.weight);
    save_names(schema, "following", [](const Column& column) { return column.follows_data; }, saved);
    save_names(schema, "plainNumbers", [](const Column& column) { return column.notation.is_plain; }, saved);
    if (schema.labels.keeps_case) saved.append("classesKeepCase", true);
  }
  Value weights = Value::object();
  for (const Column* column : schema.factors()) weights.append(column->name, column->weight);
  if (schema.is_weighted()) saved.append("calibration", weights);
  if (schema.prior_weight != 1) saved.append("priorWeight", schema.prior_weight);
  if (schema.reading.normalise) saved.append("normalise", true);
  saved.append("target", schema.has_soft_labels ? Value(schema.target) : Value(schema.target.front()));
  saved.append("reading", schema.reading);
}

void save_statistics(const Schema& schema, const Statistics& statistics, Value& saved) {
  const Ids classes = statistics.held_classes(schema);
  Value labels = Value::list();
  for (const std::uint32_t id : classes) labels.push(schema.label(id));

  Value columns = Value::object();
  for (const NumericColumn* column : schema.gaussians)
    columns.append(column->name, save_gaussian(statistics, column->index, classes));
  for (const NumericColumn* column : schema.densities)
    columns.append(column->name, save_numeric(statistics.densities, column->index, classes));
  for (const CategoricalColumn* column : schema.categories) {
    const auto value_of = [&](std::uint32_t code) { return Value(column->levels.value(code)); };
    columns.append(column->name, save_levels(statistics.categories[column->index], classes, value_of));
  }
  for (const WordColumn* column : schema.words)
    columns.append(column->name, save_words(*column, statistics.words[column->index], classes));
  for (const JointColumn* column : schema.joints) {
    const auto value_of = [&](std::uint32_t code) { return Value(column->combination(code)); };
    columns.append(column->name, save_levels(statistics.joints[column->index], classes, value_of));
  }
  saved.append("classes", labels).append("classWeights", chosen(statistics.class_weights, classes));
  saved.append("rows", statistics.rows).append("unlabelledRows", statistics.unlabelled_rows);
  saved.append("weightScale", statistics.weight_scale)
      .append("exactSums", statistics.has_exact_sums)
      .append("statistics", columns);
}

}  // namespace

Value save_model(const Model& model) {
  const Schema& schema = model.schema();
  Value saved = Value::object({{"format", model_format}, {"version", model_version}});
  if (!schema.stated) {
    save_schema(schema, model.columns(), saved);
  } else {
    saved.append("likelihoods", convert::write(schema.stated->likelihoods));
  }
  saved.append("settings", convert::write(model.settings().options()));
  save_statistics(schema, model.statistics(), saved);
  return saved;
}

}  // namespace bayeskit
