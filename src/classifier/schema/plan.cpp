#include <algorithm>

#include "classifier/schema/inference.hpp"
#include "classifier/schema/schema.hpp"
#include "support/limits.hpp"
#include "support/normalise.hpp"

namespace bayeskit {
namespace {

constexpr Message used_twice{
    "conflicting-options",
    "Column \"{column}\" is given more than one role. A target or weight cannot also be a feature.",
    "“{column}”列被重复使用：类别列和权重列不能同时作为特征。"};
constexpr Message empty_table{"empty-table",
                              "The table has no rows. To start with an empty model, give the option columns.",
                              "表中没有数据行。若要从空模型开始，请给出 columns 选项。"};

bool holds_numbers(const ColumnFamily& family) {
  return !std::holds_alternative<CategoricalSpec>(family) && !std::holds_alternative<BernoulliSpec>(family) &&
         !std::holds_alternative<TextSpec>(family) && !std::holds_alternative<IgnoredSpec>(family) &&
         !std::holds_alternative<JointSpec>(family);
}

// Fills in the options that are fixed from the data at `fit`.
void complete(ColumnFamily& family, const Profile& profile, const Reading& reading, const Place& place) {
  if (auto* spec = std::get_if<BernoulliSpec>(&family); spec != nullptr && !spec->levels) {
    spec->levels = bernoulli_levels(profile);
    if (!spec->levels) place["levels"].demand({"the column's two values", "该列的两个取值"});
  }
  if (auto* spec = std::get_if<BinnedSpec>(&family); spec != nullptr && !spec->edges && !profile.numbers.empty())
    spec->edges = quantile_edges(profile, spec->bins.value_or(10));
  // Tokens are kept as they are, and a query given as a string must be able to match them.
  if (auto* spec = std::get_if<TextSpec>(&family); spec != nullptr && !spec->lowercase)
    spec->lowercase = !profile.sample.has_capital_tokens;
  if (auto* spec = std::get_if<CategoricalSpec>(&family); spec != nullptr && !spec->ignore_case) {
    if (reading.ignore_case && case_matters(profile.sample)) spec->ignore_case = false;
  }
}

// The names of a table's columns, then of those that were declared although it lacks them.
struct Names {
  const Table& table;
  Dictionary all;
  Dictionary normalised;
  std::vector<std::uint32_t> by_normalised;

  explicit Names(const Table& of) : table(of) {
    for (const std::string& name : table.names) {
      const std::uint32_t id = all.intern(name);
      if (normalised.intern(unicode::normalised(name)) == by_normalised.size()) by_normalised.push_back(id);
    }
  }
  // An option may spell a name in another Unicode form than the table does.
  [[nodiscard]] std::string spelled(const std::string& name) const {
    const std::uint32_t form =
        all.find(name) == Dictionary::absent ? normalised.find(unicode::normalised(name)) : Dictionary::absent;
    return form == Dictionary::absent ? name : std::string(all[by_normalised[form]]);
  }
  void require(const std::string& name) const {
    if (all.find(name) == Dictionary::absent) static_cast<void>(table.require(name));
  }
};

// Gives the names of the target and the weight.
Dictionary read_roles(Schema& schema, const Names& names, const FitOptions& options, bool needs_labels) {
  const Place target = Place("options")["target"];
  if (options.target.names.empty()) target.demand({"the name of the class column", "类别列的名称"});
  schema.has_soft_labels = options.target.is_soft;
  Dictionary roles;
  for (const std::string& name : options.target.names) {
    roles.intern(schema.target.emplace_back(names.spelled(name)));
    if (schema.has_soft_labels) schema.labels.declare(name, schema.reading);
  }
  if (schema.has_soft_labels && schema.class_count() != schema.target.size())
    target.reject(schema.target, {"different names", "互不相同的名称"});
  if (names.table.rows == 0 && !options.columns) fail(empty_table);
  for (const std::string& name : schema.target) {
    if (names.table.rows > 0 && needs_labels) names.require(name);
  }
  if (options.weight && roles.intern(schema.weight.emplace(names.spelled(*options.weight))) < schema.target.size())
    fail(used_twice, {{"column", *schema.weight}});
  return roles;
}

// What is declared of each of `names`, or null for a column to be inferred.
std::vector<const ColumnOptions*> read_declarations(const FitOptions& options, Names& names, const Dictionary& roles) {
  static const ColumnOptions ignored{IgnoredSpec{}};
  std::vector<const ColumnOptions*> declared(names.all.size());
  const auto id_of = [&](const std::string& given, bool may_be_absent) {
    const std::string name = names.spelled(given);
    if (roles.find(name) != Dictionary::absent) fail(used_twice, {{"column", name}});
    if (!may_be_absent) names.require(name);
    return names.all.intern(name);
  };
  for (const ColumnSpec& spec : options.columns ? std::span(*options.columns) : std::span<const ColumnSpec>()) {
    const bool is_joint = std::holds_alternative<JointSpec>(spec.options.family);
    const std::uint32_t id = id_of(spec.name, spec.may_be_absent || is_joint || names.table.rows == 0);
    declared.resize(names.all.size());
    if (std::exchange(declared[id], &spec.options) != nullptr) fail(used_twice, {{"column", spec.name}});
  }
  limits::check(names.all.size(), limits::columns, {"columns", "列"});
  if (!options.features) return declared;
  if (options.features->empty())
    Place("options")["features"].reject(*options.features, {"at least one column's name", "至少一个列名"});
  std::vector<const ColumnOptions*> chosen(declared.size(), &ignored);
  for (const std::string& name : *options.features) {
    const std::uint32_t id = id_of(name, false);
    chosen[id] = declared[id];
  }
  return chosen;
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

void add_column(Schema& schema, std::string_view name, const ColumnOptions* declared, const Profile& profile,
                Standing standing) {
  const Inference inferred = declared != nullptr ? Inference{} : infer_family(name, profile, standing);
  if (inferred.reason) schema.decisions.push_back({std::string(name), *inferred.reason});
  ColumnSpec spec{std::string(name), declared != nullptr ? *declared : ColumnOptions{inferred.family}};
  const Place place = Place("options.columns")[name];
  if (!inferred.of_numbers) complete(spec.options.family, profile, schema.reading, place);
  Column& column = schema.add(spec, place);
  column.follows_data = inferred.of_numbers.has_value();
  if (column.follows_data || holds_numbers(column.declared)) {
    take_notation(column, profile);
    if (profile.has_missing_words) schema.decisions.push_back({std::string(name), Reason::missing_words});
  } else if (std::holds_alternative<BernoulliSpec>(inferred.family)) {
    // The sample may have missed a third value, so an inferred column of booleans stays open until the fit is over.
    schema.categories.back()->is_closed = false;
  }
}

bool needs_cells(const ColumnOptions* declared, const Reading& reading) {
  if (declared == nullptr) return true;
  if (std::holds_alternative<CategoricalSpec>(declared->family)) return reading.ignore_case;
  return !std::holds_alternative<IgnoredSpec>(declared->family);
}

}  // namespace

Schema plan_schema(Table& table, const FitOptions& options, bool needs_labels) {
  if (options.missing) table.reading.missing = *options.missing;
  if (options.ignore_case) table.reading.ignore_case = *options.ignore_case;
  if (options.decimal) table.reading.decimal = mark_of(*options.decimal);
  Schema schema;
  schema.reading = table.reading;
  if (options.prior_weight) schema.prior_weight = as_weight(*options.prior_weight, "options.priorWeight");
  Names names(table);
  const Dictionary roles = read_roles(schema, names, options, needs_labels);
  const std::vector<const ColumnOptions*> declared = read_declarations(options, names, roles);

  std::vector<std::uint32_t> features;
  std::vector<std::uint32_t> sampled;
  for (std::uint32_t id = 0; id < declared.size(); ++id) {
    if (roles.find(names.all[id]) != Dictionary::absent) continue;
    features.push_back(id);
    if (id < table.names.size() && needs_cells(declared[id], schema.reading)) sampled.push_back(id);
  }
  const std::vector<CellSample> samples = sample_columns(table, sampled);
  if (const std::uint32_t target = table.find(schema.target.front());
      schema.reading.ignore_case && !schema.has_soft_labels && target != Table::no_column)
    schema.labels.keeps_case = case_matters(sample_columns(table, {&target, 1}).front());

  const DecimalMark decimal = shared_decimal_mark(samples);
  const Standing standing{(options.features ? options.features->size() : features.size()) == 1,
                          options.features.has_value()};
  const CellSample no_cells;
  std::size_t next_sample = 0;
  for (const std::uint32_t id : features) {
    const bool is_sampled = next_sample < sampled.size() && sampled[next_sample] == id;
    const Profile profile(is_sampled ? samples[next_sample++] : no_cells, schema.reading, decimal,
                          declared[id] != nullptr && holds_numbers(declared[id]->family));
    add_column(schema, names.all[id], declared[id], profile, standing);
  }
  schema.reading.decimal = DecimalMark::unknown;  // each column has its own now
  schema.arrange();
  return schema;
}

Schema plan_matrix_schema(const Table& table, const MatrixOptions& options) {
  Schema schema;
  if (table.matrix_width == 0)
    fail({"empty-table", "X has no columns. To start with an empty model, pass { data: [], cols }.",
          "X 没有任何列。若要从空模型开始，请传入 { data: [], cols }。"});
  schema.reading.missing.clear();  // labels in an array are a program's, and mean what they say
  for (const std::string& name : table.names) {
    if (name != "weights") schema.target.push_back(name);
  }
  schema.has_soft_labels = schema.target != std::vector<std::string>{"y"};
  if (options.classes) {
    for (const Label& label : *options.classes) schema.labels.declare(label, schema.reading);
  } else if (schema.has_soft_labels) {
    for (std::size_t k = 0; k < schema.target.size(); ++k) schema.labels.declare(k, schema.reading);
  }
  if (schema.has_soft_labels && schema.class_count() != schema.target.size()) {
    Place("options.classes")
        .reject(options.classes,
                {"{n} different labels, one for each column of y", " {n} 个互不相同的标签，与 y 的各列对应"},
                {{"n", schema.target.size()}});
  }
  schema.add_matrix({options.family, table.matrix_width});
  schema.arrange();
  return schema;
}

}  // namespace bayeskit
