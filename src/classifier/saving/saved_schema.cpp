#include "classifier/saving/saved_model.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr std::string_view format = "bayeskit-model";
constexpr int version = 2;
constexpr std::array<std::string_view, 4> reason_names{"small-integers", "identifier", "date", "empty"};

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
  const Input decisions = saved["decisions"];
  for (std::size_t i = 0; i < decisions.keys().size(); ++i) {
    schema.decisions.push_back({decisions.keys()[i], static_cast<Reason>(decisions.field(i).choice(reason_names))});
  }
  schema.arrange();
  return schema;
}

void check_mergeable(const Schema& schema, const Input& saved) {
  const Schema other = read_schema(saved);
  const auto require = [](bool same, std::string_view column) {
    if (!same) fail(mismatch, {{"column", column}});
  };
  const bool are_matrices = schema.matrix_width > 0 && !schema.has_soft_labels;
  require(other.given.is_null() && other.matrix_width == schema.matrix_width &&
              (are_matrices || other.target == schema.target),
          schema.target.front());
  require(other.reading.ignore_case == schema.reading.ignore_case, "ignoreCase");
  // Columns match by name, in any order.
  for (const auto& [left, right] : {std::pair{&schema, &other}, std::pair{&other, &schema}}) {
    Dictionary names;
    for (const Column* column : right->inputs()) names.intern(column->name);
    for (const Column* column : left->inputs()) {
      const std::uint32_t match = names.find(column->name);
      require(match != Dictionary::absent && right->inputs()[match]->options == column->options, column->name);
    }
  }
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
