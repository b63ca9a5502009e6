#include "classifier/saving/saved_model.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr std::string_view format = "bayeskit-model";
constexpr int version = 2;
constexpr std::array<std::string_view, 5> reason_names{"small-integers", "identifier", "date", "empty",
                                                       "missing-words"};

constexpr Message not_a_model{"not-a-model", "This is not a saved bayeskit model. Pass the parsed JSON of one.",
                              "这不是 bayeskit 保存的模型。请传入模型 JSON 解析后的对象。"};
constexpr Message newer{
    "newer-format",
    "This model was saved in format version {version}, and this bayeskit reads up to {supported}. Update bayeskit.",
    "该模型的格式版本为 {version}，而当前 bayeskit 最高支持 {supported}。请升级 bayeskit。"};
constexpr Message damaged{"damaged-model", "The saved model is damaged. {cause}", "保存的模型已损坏。{cause}"};
constexpr Message mismatch{
    "model-mismatch",
    "The models cannot be merged, because they differ in \"{column}\". Fit one with the other's columns and target.",
    "两个模型在“{column}”上不一致，无法合并。请用其中一个的 columns 和 target 去拟合另一个。"};

void save_names(const Schema& schema, std::string_view field, bool (*is_listed)(const Column&), Value& saved) {
  Value names = Value::list();
  for (const Column& column : schema.columns) {
    if (is_listed(column)) names.push(column.name);
  }
  if (names.size() > 0) saved.append(field, names);
}

// The columns that a list names, if it is there.
std::vector<Column*> listed_columns(Schema& schema, const Dictionary& names, const Input& list) {
  std::vector<Column*> columns;
  for (const Input& name : list ? list.items() : std::vector<Input>()) {
    const std::uint32_t position = names.find(name.string());
    if (position == Dictionary::absent) name.reject({"the name of a column", "某一列的名称"});
    columns.push_back(&schema.columns[position]);
  }
  return columns;
}

// Version 1 has neither list, so its families stay fixed.
void read_lists(Schema& schema, const Dictionary& names, const Input& saved) {
  for (Column* column : listed_columns(schema, names, saved["plainNumbers"])) column->notation.is_plain = true;
  for (Column* column : listed_columns(schema, names, saved["following"])) {
    const auto is_it = [&](NumberFamily family) { return following_column("", family, {}).options == column->options; };
    if (!is_it(NumberFamily::gaussian) && !is_it(NumberFamily::categorical) && !is_it(NumberFamily::bernoulli))
      saved["following"].reject({"inferred numeric columns", "推断出的数值列"});
    column->follows_data = true;
  }
}

}  // namespace

void refusing_damage(const std::function<void()>& read) {
  try {
    read();
  } catch (const Error& error) {
    const std::string& code = error.note().code;
    if (code == not_a_model.code || code == newer.code || code == mismatch.code || code == "limit-exceeded") throw;
    fail(damaged, {{"cause", error.note().message}});
  }
}

Value save_schema(const Schema& schema) {
  Value saved = Value::object({{"format", format}, {"version", version}});
  if (!schema.given.is_null()) return saved.append("likelihoods", schema.given);
  if (schema.matrix_width > 0) {
    saved.append("matrix", Value::object({{"family", schema.columns.front().options.get("family")},
                                          {"cols", schema.matrix_width}}));
  } else {
    Value decisions = Value::object();
    for (const auto& [column, reason] : schema.decisions)
      decisions.append(column, reason_names[static_cast<std::size_t>(reason)]);
    saved.append("columns", schema.columns).append("decisions", decisions).append("weight", schema.weight);
    save_names(schema, "following", [](const Column& column) { return column.follows_data; }, saved);
    save_names(schema, "plainNumbers", [](const Column& column) { return column.notation.is_plain; }, saved);
    if (schema.labels.keeps_case) saved.append("classesKeepCase", true);
  }
  if (schema.reading.normalise) saved.append("normalise", true);
  saved.append("target", schema.has_soft_labels ? Value(schema.target) : Value(schema.target.front()));
  return saved.append("reading", schema.reading);
}

Schema read_schema(const Input& saved) {
  if (saved.value().get("format") != format) fail(not_a_model);
  if (saved["version"].integer(1, INT32_MAX) > version)
    fail(newer, {{"version", saved["version"].value()}, {"supported", version}});
  if (saved["likelihoods"]) return given_schema(saved["likelihoods"]);

  Schema schema;
  schema.reading.override_with(saved["reading"]);
  schema.reading.normalise = schema.reading.signs = saved["normalise"] && saved["normalise"].boolean();
  const Input target = saved["target"];
  schema.has_soft_labels = target.value().size() > 0;
  schema.target = schema.has_soft_labels ? target.strings() : std::vector{target.string()};
  if (const Input matrix = saved["matrix"]) {
    schema.matrix_width = matrix["cols"].integer(1, limits::distinct_values);
    add_matrix_columns(schema, matrix["family"]);
    return schema;
  }
  if (saved["weight"]) schema.weight = saved["weight"].string();
  limits::check(saved["columns"].value().size(), limits::columns, {"columns", "列"});
  Dictionary names;
  for (const Input& column : saved["columns"].items()) {
    if (names.intern(column["name"].string()) != schema.columns.size())
      column["name"].reject({"a new name", "不重复的名称"});
    schema.columns.emplace_back(column["name"].string(), column, schema.reading);
  }
  read_lists(schema, names, saved);
  schema.labels.keeps_case = saved["classesKeepCase"] && saved["classesKeepCase"].boolean();
  const Input decisions = saved["decisions"];
  for (std::size_t i = 0; i < decisions.keys().size(); ++i) {
    schema.decisions.push_back({decisions.keys()[i], static_cast<Reason>(decisions.field(i).choice(reason_names))});
  }
  schema.arrange();
  return schema;
}

Dictionary check_mergeable(const Schema& schema, const Input& saved) {
  const Schema other = read_schema(saved);
  const auto require = [](bool same, std::string_view column) {
    if (!same) fail(mismatch, {{"column", column}});
  };
  const bool are_matrices = schema.matrix_width > 0 && !schema.has_soft_labels;
  require(other.given.is_null() && other.matrix_width == schema.matrix_width &&
              (are_matrices || other.target == schema.target),
          schema.target.front());
  require(other.reading.ignore_case == schema.reading.ignore_case, "ignoreCase");
  Dictionary differing;
  // Columns match by name, in any order.
  for (const auto& [left, right] : {std::pair{&schema, &other}, std::pair{&other, &schema}}) {
    Dictionary names;
    for (const Column* column : right->inputs()) names.intern(column->name);
    for (const Column* column : left->inputs()) {
      const std::uint32_t match = names.find(column->name);
      require(match != Dictionary::absent && count_alike(*right->inputs()[match], *column), column->name);
      if (right->inputs()[match]->family != column->family) differing.intern(column->name);
    }
  }
  return differing;
}

Value save_by_column(const Schema& schema, std::span<const double> numbers) {
  Value saved = Value::object();
  for (std::size_t i = 0; i < numbers.size(); ++i) saved.append(schema.inputs()[i]->name, numbers[i]);
  return saved;
}

std::vector<double> read_by_column(const Schema& schema, const Input& saved) {
  std::vector<double> numbers;
  for (const Input& number : fields_by_input(schema, saved)) {
    if (number.positive() > 1e6) number.reject({"at most a million", "不超过一百万的数"});
    numbers.push_back(number.positive());
  }
  return numbers;
}

std::vector<Input> fields_by_input(const Schema& schema, const Input& saved) {
  Dictionary names;
  for (const std::string& key : saved.keys()) names.intern(key);
  std::vector<Input> fields;
  for (const Column* column : schema.inputs()) {
    const std::uint32_t position = names.find(column->name);
    fields.push_back(position == Dictionary::absent ? saved[column->name] : saved.field(position));
  }
  return fields;
}

}  // namespace bayeskit
