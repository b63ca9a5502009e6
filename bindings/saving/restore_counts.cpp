#include <algorithm>
#include <array>
#include <cstdint>

#include "convert/classifier.hpp"
#include "saving/saved_model.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Message not_a_model{"not-a-model", "This is not a saved bayeskit model. Pass the parsed JSON of one.",
                              "这不是 bayeskit 保存的模型。请传入模型 JSON 解析后的对象。"};
constexpr Message newer{
    "newer-format",
    "This model was saved in format version {version}, and this bayeskit reads up to {supported}. Update bayeskit.",
    "该模型的格式版本为 {version}，而当前 bayeskit 最高支持 {supported}。请升级 bayeskit。"};
constexpr Message damaged{"damaged-model", "The saved model is damaged. {cause}", "保存的模型已损坏。{cause}"};

// The columns that a list names, if it is there.
std::vector<Column*> listed_columns(Schema& schema, const Dictionary& names, const Input& list) {
  std::vector<Column*> columns;
  for (const Input& name : list ? list.items() : std::vector<Input>()) {
    const std::uint32_t position = names.find(name.string());
    if (position == Dictionary::absent) name.reject({"the name of a column", "某一列的名称"});
    columns.push_back(schema.columns[position].get());
  }
  return columns;
}

// Version 1 has neither list, so its families stay fixed.
void read_lists(Schema& schema, const Dictionary& names, const Input& saved) {
  for (Column* column : listed_columns(schema, names, saved["plainNumbers"])) column->notation.is_plain = true;
  for (Column* column : listed_columns(schema, names, saved["following"])) {
    const auto is_it = [&](NumberFamily family) { return column->declared.index() == spec_of(family).index(); };
    const auto needs_it = [&](const JointColumn* joint) {
      return std::ranges::contains(joint->parts, column, &JointColumn::Member::column);
    };
    if (std::ranges::none_of(std::array{NumberFamily::gaussian, NumberFamily::categorical, NumberFamily::bernoulli},
                             is_it) ||
        std::ranges::any_of(schema.joints, needs_it))
      saved["following"].reject({"inferred numeric columns", "推断出的数值列"});
    column->follows_data = true;
  }
}

void read_columns(Schema& schema, const Input& saved) {
  Dictionary names;
  for (const Input& column : saved["columns"].items()) {
    if (names.intern(column["name"].string()) != schema.columns.size())
      column["name"].reject({"a new name", "不重复的名称"});
    schema.add(convert::read<ColumnSpec>(column), column.path());
  }
  read_lists(schema, names, saved);
}

// A matrix lists its columns only if it is tuned.
void read_matrix(Schema& schema, const Input& saved) {
  const std::size_t width = saved["matrix"]["cols"].integer(1, limits::distinct_values);
  const MatrixShape shape{convert::read<MatrixFamily>(saved["matrix"]["family"]), width};
  if (!saved["columns"]) return schema.add_matrix(shape);
  schema.matrix = shape;
  read_columns(schema, saved);
  for (CategoricalColumn* column : schema.categories) column->holds_codes = true;
  if (schema.columns.size() != width + schema.joints.size() ||
      (schema.gaussians.size() != width && schema.categories.size() != width))
    saved["columns"].reject({"those of the matrix", "矩阵的各列"});
}

double read_weight(const Input& weight) { return as_weight(weight.non_negative(), weight.path()); }

Schema read_schema(const Input& saved) {
  const auto is_set = [&](std::string_view key) { return saved[key] && saved[key].boolean(); };
  Schema schema;
  schema.reading.override_with(saved["reading"]);
  schema.reading.normalise = schema.reading.signs = is_set("normalise");
  schema.labels.keeps_case = is_set("classesKeepCase");
  const Input target = saved["target"];
  schema.has_soft_labels = target.value().size() > 0;
  schema.target = schema.has_soft_labels ? target.strings() : std::vector{target.string()};
  if (saved["weight"]) schema.weight = saved["weight"].string();
  (saved["matrix"] ? read_matrix : read_columns)(schema, saved);
  const Input decisions = saved["decisions"];
  for (std::size_t i = 0; i < decisions.keys().size(); ++i)
    schema.decisions.push_back({decisions.keys()[i], convert::read<Reason>(decisions.field(i))});
  schema.arrange();
  if (saved["priorWeight"]) schema.prior_weight = read_weight(saved["priorWeight"]);
  if (!saved["calibration"]) return schema;
  const std::vector<Input> weights = fields_by_factor(schema, saved["calibration"]);
  for (Column* column : schema.factors()) column->weight = read_weight(weights[schema.position(*column)]);
  return schema;
}

}  // namespace

std::unique_ptr<Model> refusing_damage(const Input& saved, const std::function<std::unique_ptr<Model>()>& read) {
  if (saved.value().get("format") != model_format) fail(not_a_model);
  try {
    if (saved["version"].integer(1, INT32_MAX) > model_version)
      fail(newer, {{"version", saved["version"].value()}, {"supported", model_version}});
    return read();
  } catch (const Error& error) {
    if (error.note().code == newer.code || error.note().code == "limit-exceeded") throw;
    fail(damaged, {{"cause", error.note().message}});
  }
}

Settings read_settings(const Input& saved) {
  return Settings().with(convert::read<SettingOptions>(saved["settings"]), saved["settings"].path());
}

std::unique_ptr<Model> restore_counts(const Input& saved, Sums sums) {
  return refusing_damage(saved, [&] {
    Schema schema = read_schema(saved);
    Statistics statistics = read_statistics(schema, saved, sums);
    return std::make_unique<Model>(std::move(schema), read_settings(saved), std::move(statistics));
  });
}

std::vector<Input> fields_by_factor(const Schema& schema, const Input& saved) {
  Dictionary names;
  for (const std::string& key : saved.keys()) names.intern(key);
  std::vector<Input> fields;
  for (const Column* column : schema.factors()) {
    const std::uint32_t position = names.find(column->name);
    fields.push_back(position == Dictionary::absent ? saved[column->name] : saved.field(position));
  }
  return fields;
}

}  // namespace bayeskit
