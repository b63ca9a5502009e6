#include "classifier/schema/schema.hpp"

#include <algorithm>
#include <utility>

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
  for (const Value& group : levels.merged_spellings())
    notes.push_back(note(spellings_merged, {{"column", column}, {"spellings", group}}));
  const Value markers = levels.missing_spellings();
  if (markers.size() > 0) notes.push_back(note(missing_markers, {{"column", column}, {"markers", markers}}));
}

}  // namespace

void Schema::arrange() {
  inputs_.clear();
  for (std::size_t group = 0; group < used_groups; ++group) {
    for (Column& column : columns) {
      if (column.group == static_cast<Group>(group)) inputs_.push_back(&column);
    }
    offsets_[group + 1] = inputs_.size();
  }
  has_percentages_ = std::ranges::any_of(columns, [](const Column& column) { return column.notation.unit == "%"; });
}

void Schema::replace(Column& column, Column replacement) {
  replaced_.emplace_back(&column, std::move(replacement));
  std::swap(column, replaced_.back().second);
}

std::span<Column* const> Schema::inputs(Group group) const {
  return inputs().subspan(offset(group), offsets_[static_cast<std::size_t>(group) + 1] - offset(group));
}

std::vector<std::string> Schema::names() const {
  std::vector<std::string> all = target;
  if (weight) all.push_back(*weight);
  for (const Column& column : columns) all.push_back(column.name);
  return all;
}

void Schema::close_inferred_columns() {
  for (Column& column : columns) {
    if (column.family != "bernoulli" || column.follows_data) continue;
    column.is_closed = column.levels->end() == Levels::first + 2;
    if (column.is_closed) continue;
    column.family = "categorical";
    column.options = Value::object({{"family", column.family}});
  }
}

void Schema::commit() {
  replaced_.clear();
  labels.commit();
  for (Column* column : inputs(Group::categorical)) column->levels->commit();
  for (Column* column : inputs(Group::words)) column->vocabulary->committed = column->vocabulary->words.size();
}

void Schema::roll_back() {
  const bool has_replaced = !replaced_.empty();
  for (; !replaced_.empty(); replaced_.pop_back()) *replaced_.back().first = std::move(replaced_.back().second);
  if (has_replaced) arrange();
  labels.roll_back();
  for (Column* column : inputs(Group::categorical)) column->levels->roll_back();
  for (Column* column : inputs(Group::words)) column->vocabulary->words.truncate(column->vocabulary->committed);
}

void Schema::add_notes(Notes& notes) const {
  for (const auto& [column, reason] : decisions)
    notes.push_back(note(reasons[static_cast<std::size_t>(reason)], {{"column", column}}));
  for (const Column& column : columns) {
    if (column.follows_data && column.levels && !column.is_closed)
      notes.push_back(note(reasons[static_cast<std::size_t>(Reason::small_integers)], {{"column", column.name}}));
  }
  if (!target.empty()) note_spellings(target.front(), labels, notes);
  for (const Column* column : inputs(Group::categorical)) note_spellings(column->name, *column->levels, notes);
}

}  // namespace bayeskit
