#include "classifier/schema/schema.hpp"

#include <algorithm>
#include <utility>

#include "support/limits.hpp"

namespace bayeskit {
namespace {

// In the order of Reason.
constexpr std::array reasons{
    Message{
        "integers-as-categories",
        "Column \"{column}\" holds a few repeated whole numbers, so they are categories. If they are measurements, make it gaussian.",
        "“{column}”列只有少数几个重复的整数，已按离散取值处理。如果它们是测量值，请把该列设为 gaussian。"},
    Message{"identifier-ignored",
            "Column \"{column}\" looks like a row number or a name, so it is ignored. Give it a family to use it.",
            "“{column}”列像是编号或名称，已忽略。如需使用，请为它指定分布。"},
    Message{"date-ignored", "Column \"{column}\" holds dates or times, so it is ignored. Give it a family to use it.",
            "“{column}”列是日期或时间，已忽略。如需使用，请为它指定分布。"},
    Message{"empty-column-ignored", "Column \"{column}\" has no values, so it is ignored.",
            "“{column}”列没有任何值，已忽略。"},
    Message{"missing-words", "In column \"{column}\", cells such as - or unknown hold no number, so they are missing.",
            "“{column}”列中的“-”“未知”之类的单元格不是数，已视为缺失。"},
};

constexpr Message spellings_merged{
    "spellings-merged",
    "In column \"{column}\", {spellings} count as one value. Set ignoreCase: false to keep them apart.",
    "“{column}”列中的 {spellings} 被视为同一个值。如需区分，请设 ignoreCase: false。"};
constexpr Message missing_markers{
    "missing-markers",
    "In column \"{column}\", {markers} marks a missing cell. Set the option missing to keep it as a value.",
    "“{column}”列中的 {markers} 被视为缺失。如需把它当作取值，请设置 missing 选项。"};

void note_spellings(std::string_view column, const Levels& levels, Notes& notes) {
  for (const Levels::Spellings& group : levels.merged_spellings())
    notes.push_back(note(spellings_merged, {{"column", column}, {"spellings", group}}));
  const Levels::Spellings markers = levels.missing_spellings();
  if (!markers.empty()) notes.push_back(note(missing_markers, {{"column", column}, {"markers", markers}}));
}

}  // namespace

Column& Schema::add(std::unique_ptr<Column> column) {
  limits::check(columns.size() + 1, limits::columns, {"columns", "列"});
  column->place = columns.size();
  column->enlist(*this);
  return *columns.emplace_back(std::move(column));
}

Column& Schema::add(const ColumnSpec& spec, const Place& place) {
  return add(make_column(spec, reading, *this, place));
}

Column& Schema::replace(const Column& column, const ColumnFamily& family) {
  std::unique_ptr<Column> other = make_column({column.name, {family}}, reading, *this, "columns");
  other->notation = column.notation;
  other->weight = column.weight;
  other->follows_data = column.follows_data;
  other->place = column.place;
  replaced_.emplace_back(column.place, std::move(other)).second.swap(columns[column.place]);
  return *columns[column.place];
}

void Schema::arrange() {
  static_cast<ColumnLists&>(*this) = {};
  for (const auto& column : columns) column->enlist(*this);
  factors_.clear();
  for (std::size_t kind = 0; kind + 1 < offsets_.size(); ++kind) {
    for (const auto& column : columns) {
      if (column->kind != static_cast<ColumnKind>(kind)) continue;
      column->index = factors_.size() - offsets_[kind];
      factors_.push_back(column.get());
    }
    offsets_[kind + 1] = factors_.size();
  }
  has_percentages_ = std::ranges::any_of(columns, [](const auto& column) { return column->notation.unit == "%"; });
}

void Schema::add_matrix(MatrixShape shape) {
  matrix = shape;
  if (shape.family == MatrixFamily::gaussian || shape.family == MatrixFamily::categorical) {
    limits::check(shape.width, limits::columns, {"columns", "列"});
    ColumnSpec spec{
        "", {spec_of(shape.family == MatrixFamily::gaussian ? NumberFamily::gaussian : NumberFamily::categorical)}};
    for (std::size_t j = 0; j < shape.width; ++j) {
      spec.name = std::to_string(j);
      add(spec);
    }
    for (CategoricalColumn* column : categories) column->holds_codes = true;
    return;
  }
  constexpr std::array<std::pair<const char*, EventModel>, 3> models{{{"bernoulli", EventModel::bernoulli},
                                                                      {"multinomial", EventModel::multinomial},
                                                                      {"complement", EventModel::complement}}};
  const auto [family, model] =
      models[static_cast<std::size_t>(shape.family) - static_cast<std::size_t>(MatrixFamily::bernoulli)];
  auto column = std::make_unique<CountsColumn>();
  column->name = "X";
  column->family = family;
  column->kind = ColumnKind::words;
  column->model = model;
  column->is_closed = true;
  column->width = shape.width;
  add(std::move(column));
}

const Column* Schema::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : found->get();
}

Weights Schema::weights() const {
  Weights all{prior_weight};
  for (const Column* column : factors_) all.factors.push_back(column->weight);
  return all;
}

bool Schema::is_weighted() const {
  return prior_weight != 1 || std::ranges::any_of(factors_, [](const Column* column) { return column->weight != 1; });
}

std::vector<std::string> Schema::names() const {
  std::vector<std::string> all = target;
  if (weight) all.push_back(*weight);
  for (const auto& column : columns) all.push_back(column->name);
  return all;
}

void Schema::close_inferred_columns() {
  for (CategoricalColumn* column : categories) {
    if (!std::holds_alternative<BernoulliSpec>(column->declared) || column->follows_data) continue;
    column->is_closed = column->levels.end() == Levels::first + 2;
    if (column->is_closed) continue;
    column->family = CategoricalSpec::name;
    column->declared = CategoricalSpec{};
  }
}

void Schema::commit() {
  replaced_.clear();
  labels.commit();
  for (Column* column : factors().subspan(offset(ColumnKind::categorical))) column->commit();
}

void Schema::roll_back() {
  const bool has_replaced = !replaced_.empty();
  for (; !replaced_.empty(); replaced_.pop_back()) columns[replaced_.back().first].swap(replaced_.back().second);
  if (has_replaced) arrange();
  labels.roll_back();
  for (Column* column : factors().subspan(offset(ColumnKind::categorical))) column->roll_back();
}

void Schema::add_notes(Notes& notes) const {
  for (const auto& [column, reason] : decisions)
    notes.push_back(note(reasons[static_cast<std::size_t>(reason)], {{"column", column}}));
  for (const CategoricalColumn* column : categories) {
    if (column->follows_data && !column->is_closed)
      notes.push_back(note(reasons[static_cast<std::size_t>(Reason::small_integers)], {{"column", column->name}}));
  }
  if (!target.empty()) note_spellings(target.front(), labels, notes);
  for (const CategoricalColumn* column : categories) note_spellings(column->name, column->levels, notes);
}

}  // namespace bayeskit
