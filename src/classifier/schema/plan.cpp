#include <algorithm>

#include "classifier/schema/inference.hpp"
#include "classifier/schema/schema.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Message used_twice{
    "conflicting-options",
    "Column \"{column}\" is given more than one role. A target or weight cannot also be a feature.",
    "“{column}”列被重复使用：类别列和权重列不能同时作为特征。"};
constexpr Message empty_table{"empty-table",
                              "The table has no rows. To start with an empty model, give the option columns.",
                              "表中没有数据行。若要从空模型开始，请给出 columns 选项。"};

// `options.columns`, in either of its forms.
struct Declared {
  Dictionary names;
  std::vector<Input> families;

  explicit Declared(const Input& columns) {
    const auto add = [&](const std::string& name, const Input& family) {
      if (!family) return;
      if (names.intern(name) != families.size()) fail(used_twice, {{"column", name}});
      families.push_back(family);
    };
    if (columns.value().is_list()) {
      for (const Input& column : columns.items()) add(column["name"].string(), column);
    } else {
      for (std::size_t i = 0; i < columns.keys().size(); ++i) add(columns.keys()[i], columns.field(i));
    }
  }
};

Value as_object(const Value& family) { return family.is_object() ? family : Value::object({{"family", family}}); }

Value family_of(const Input& declared) { return as_object(declared.value()).get("family"); }

bool holds_numbers(const Value& family) {
  return family == "binned" || family == "kernel" || std::ranges::contains(Density::names(), family.string());
}

// Fills in the options that are fixed from the data at `fit`.
Input completed(const Input& declared, const Profile& profile, const Reading& reading) {
  if (!declared.value().is_string() && !declared.value().is_object()) return declared;
  const Input given(as_object(declared.value()), declared.path());
  const std::string family = given["family"].value().string();
  Value options = Value::object();
  for (const std::string& key : given.keys()) {
    if (key != "bins" || family != "binned") options.append(key, given[key].value());
  }
  if (family == "bernoulli" && !given["levels"]) {
    options.set("levels", bernoulli_levels(profile));
    if (options.get("levels").is_null()) given["levels"].reject({"the column's two values", "该列的两个取值"});
  } else if (family == "binned" && !given["edges"] && !profile.numbers.empty()) {
    options.set("edges", quantile_edges(profile, given["bins"] ? given["bins"].integer(2, 1000) : 10));
  } else if (family == "text" && !given["lowercase"] && profile.sample.has_capital_tokens) {
    options.set("lowercase", false);  // so that a query given as a string can match tokens, which are kept as they are
  } else if (family == "categorical" && !given["ignoreCase"] && reading.ignore_case && case_matters(profile.sample)) {
    options.set("ignoreCase", false);
  } else {
    return declared;
  }
  return {options, declared.path()};
}

void read_roles(Schema& schema, const Table& table, const Input& options, bool needs_labels) {
  const Input target = options["target"];
  schema.has_soft_labels = target.value().is_list() && target.value().size() > 0;
  if (!schema.has_soft_labels && !target.value().is_string())
    target.reject({"the name of the class column", "类别列的名称"});
  schema.target = schema.has_soft_labels ? target.strings() : std::vector{target.string()};
  if (schema.has_soft_labels) {
    for (const std::string& name : schema.target) schema.labels.declare(name, schema.reading);
    if (schema.class_count() != schema.target.size()) target.reject({"different names", "互不相同的名称"});
  }
  if (const Input weight = options["weight"]) schema.weight = weight.string();
  if (table.rows == 0 && !options["columns"]) fail(empty_table);
  if (table.rows == 0 || !needs_labels) return;
  for (const std::string& name : schema.target) static_cast<void>(table.require(name));
}

// The names in `options.features`, which must be columns without another role.
Dictionary read_features(const Input& features, const Table& table, const Dictionary& names, const Dictionary& roles) {
  Dictionary named;
  if (!features) return named;
  for (const std::string& name : features.strings()) {
    if (roles.find(name) != Dictionary::absent) fail(used_twice, {{"column", name}});
    if (names.find(name) == Dictionary::absent) static_cast<void>(table.require(name));
    named.intern(name);
  }
  if (named.size() == 0) features.reject({"at least one column's name", "至少一个列名"});
  return named;
}

// What the cells show of their notation is added to what was declared.
void take_notation(Column& column, const Profile& profile) {
  const NumberStyle& shown = profile.notation;
  NumberStyle& notation = column.notation;
  if (shown.mark != DecimalMark::unknown && shown.mark != notation.mark) {
    notation.mark = shown.mark;
    notation.groups_by_points = shown.groups_by_points;
  } else if (shown.mark != DecimalMark::unknown) {
    notation.groups_by_points |= shown.groups_by_points;
  }
  if (notation.unit.empty()) notation.unit = shown.unit;
  notation.is_plain = shown.is_plain && notation.unit != "%";
  if (notation.mark != DecimalMark::unknown || profile.doubtful_number.empty()) return;
  fail_as_ambiguous(nullptr, 0, column.name, {CellKind::text, 0, profile.doubtful_number},
                    NumberText(profile.doubtful_number));
}

// `declared` is absent for a column to be inferred.
void add_column(Schema& schema, std::string_view name, const Input& declared, const Profile& profile,
                Standing standing) {
  const Inference inferred = declared ? Inference{} : infer_family(name, profile, standing);
  if (inferred.reason) schema.decisions.push_back({std::string(name), *inferred.reason});
  if (inferred.of_numbers) {
    schema.columns.push_back(following_column(name, *inferred.of_numbers, {}));
  } else {
    schema.columns.emplace_back(name, completed(declared ? declared : Input(inferred.family), profile, schema.reading),
                                schema.reading);
  }
  Column& column = schema.columns.back();
  // The sample may have missed a third value, so an inferred column of booleans stays open until the fit is over.
  if (inferred.family == "bernoulli") column.is_closed = false;
  if (!column.density && !column.is_binned && !column.follows_data) return;
  take_notation(column, profile);
  if (profile.has_missing_words) schema.decisions.push_back({std::string(name), Reason::missing_words});
}

}  // namespace

Schema plan_schema(Table& table, const Input& options, bool needs_labels) {
  Schema schema;
  table.reading.override_with(options);
  schema.reading = table.reading;
  read_roles(schema, table, options, needs_labels);

  Dictionary roles;
  for (const std::string& name : schema.target) roles.intern(name);
  if (schema.weight && roles.intern(*schema.weight) < schema.target.size())
    fail(used_twice, {{"column", *schema.weight}});
  const Declared declared(options["columns"]);
  Dictionary names;
  for (const std::string& name : table.names) names.intern(name);
  for (std::size_t i = 0; i < declared.families.size(); ++i) {
    const std::string_view name = declared.names[i];
    if (roles.find(name) != Dictionary::absent) fail(used_twice, {{"column", name}});
    // By name, an absent column is a misspelling. In another model's list, it is one that these rows happen to lack.
    if (table.rows > 0 && !options["columns"].value().is_list() && names.find(name) == Dictionary::absent) {
      static_cast<void>(table.require(name));
    }
    names.intern(name);
  }
  limits::check(names.size(), limits::columns, {"columns", "列"});

  const Dictionary named = read_features(options["features"], table, names, roles);
  const auto declaration = [&](std::uint32_t id) {
    if (named.size() > 0 && named.find(names[id]) == Dictionary::absent) return Input("ignore");
    const std::uint32_t position = declared.names.find(names[id]);
    return position == Dictionary::absent ? Input(nullptr) : declared.families[position];
  };
  std::vector<std::uint32_t> features;
  std::vector<std::uint32_t> sampled;
  for (std::uint32_t id = 0; id < names.size(); ++id) {
    if (roles.find(names[id]) != Dictionary::absent) continue;
    features.push_back(id);
    const Value family = family_of(declaration(id));
    const bool needs_cells = family != "ignore" && (family != "categorical" || schema.reading.ignore_case);
    if (id < table.names.size() && needs_cells) sampled.push_back(id);
  }
  const std::vector<Sample> samples = sample_columns(table, sampled);
  if (const std::uint32_t target = table.find(schema.target.front());
      schema.reading.ignore_case && !schema.has_soft_labels && target != Table::no_column)
    schema.labels.keeps_case = case_matters(sample_columns(table, {&target, 1}).front());

  const DecimalMark decimal = shared_decimal_mark(samples);
  const Standing standing{(named.size() > 0 ? named.size() : features.size()) == 1, named.size() > 0};
  const Sample no_cells;
  std::size_t next_sample = 0;
  schema.columns.reserve(features.size());
  for (const std::uint32_t id : features) {
    const bool is_sampled = next_sample < sampled.size() && sampled[next_sample] == id;
    const Input family = declaration(id);
    const Profile profile(is_sampled ? samples[next_sample++] : no_cells, schema.reading, decimal,
                          holds_numbers(family_of(family)));
    add_column(schema, names[id], family, profile, standing);
  }
  schema.reading.decimal = DecimalMark::unknown;  // each column has its own now
  schema.arrange();
  return schema;
}

Schema given_schema(const Input& likelihoods) {
  Schema schema;
  schema.given = likelihoods ? likelihoods.value() : Value::object();
  schema.reading.ignore_case = true;  // or a query's "Yes" would be taken for the complement of "yes"
  limits::check(likelihoods.keys().size(), limits::columns, {"columns", "列"});
  for (const std::string& name : likelihoods.keys()) schema.columns.emplace_back(name);
  schema.arrange();
  return schema;
}

void add_matrix_columns(Schema& schema, const Input& family) {
  if (family.choice({"gaussian", "categorical", "bernoulli", "multinomial", "complement"}) < 2) {
    limits::check(schema.matrix_width, limits::columns, {"columns", "列"});
    schema.columns.reserve(schema.matrix_width);
    for (std::size_t j = 0; j < schema.matrix_width; ++j)
      schema.columns.emplace_back(std::to_string(j), family, schema.reading);
  } else {
    const Input words(Value::object({{"family", "text"}, {"model", family.value()}}));
    Column& column = schema.columns.emplace_back("X", words, schema.reading, schema.matrix_width);
    column.options = Value::object({{"family", family.value()}});
  }
  schema.arrange();
}

Schema plan_matrix_schema(const Table& table, const Input& options) {
  Schema schema;
  schema.matrix_width = table.matrix_width;
  if (schema.matrix_width == 0)
    fail({"empty-table", "X has no columns. To start with an empty model, pass { data: [], cols }.",
          "X 没有任何列。若要从空模型开始，请传入 { data: [], cols }。"});
  schema.reading.missing.clear();  // labels in an array are a program's, and mean what they say
  for (const std::string& name : table.names) {
    if (name != "weights") schema.target.push_back(name);
  }
  schema.has_soft_labels = schema.target != std::vector<std::string>{"y"};
  const Input classes = options["classes"];
  const std::vector<Input> labels = classes ? classes.items() : std::vector<Input>();
  if (schema.has_soft_labels || classes) {
    for (std::size_t k = 0; k < (classes ? labels.size() : schema.target.size()); ++k) {
      schema.labels.declare(classes ? checked_label(labels[k]) : Value(k), schema.reading);
    }
    if (schema.has_soft_labels && schema.class_count() != schema.target.size()) {
      classes.reject({"{n} different labels, one for each column of y", " {n} 个互不相同的标签，与 y 的各列对应"},
                     {{"n", schema.target.size()}});
    }
  }
  add_matrix_columns(schema, options["family"]);
  return schema;
}

}  // namespace bayeskit
