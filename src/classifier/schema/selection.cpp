#include "classifier/schema/selection.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace bayeskit {
namespace {

constexpr Message no_known_column{"no-known-column",
                                  "None of the model's columns is given. It has {columns}, and got: {given}.",
                                  "没有给出模型中的任何一列。模型的列是 {columns}，给出的是：{given}。"};
constexpr Message wrong_width{"length-mismatch", "X has {given} columns, but the model was fitted on {expected}.",
                              "X 有 {given} 列，但模型是用 {expected} 列拟合的。"};
constexpr Message wrong_label_width{"length-mismatch",
                                    "Each row of y has {given} shares, but the model has {expected} classes.",
                                    "y 的每行有 {given} 个值，但模型有 {expected} 个类别。"};
constexpr Message unordered_classes{"invalid-labels",
                                    "This model was fitted on plain labels, so give y as plain labels too.",
                                    "该模型是用普通标签拟合的，y 也应为普通标签。"};

// Each call on a matrix brings its own form of labels, and its own weights or none.
Selection of_matrix(const Schema& schema, const Table& table, LabelUse labels) {
  Selection selection{.features = {0}, .width = table.matrix_width};
  if (labels == LabelUse::skipped) return selection;
  std::vector<std::string> names = table.names;
  selection.has_weights = std::erase(names, "weights") > 0;
  selection.are_soft = names != std::vector<std::string>{"y"};
  if (selection.are_soft && !schema.has_soft_labels) fail(unordered_classes);
  if (selection.are_soft && names.size() != schema.target.size())
    fail(wrong_label_width, {{"given", names.size()}, {"expected", schema.target.size()}});
  if (selection.has_weights) names.emplace_back("weights");
  for (const std::string& name : names) selection.labels.push_back(table.require(name));
  return selection;
}

Selection by_name(const Schema& schema, const Table& table, const ColumnMatch& match, LabelUse labels) {
  Selection selection{.are_soft = schema.has_soft_labels, .has_weights = schema.weight.has_value()};
  for (const Column* column : schema.inputs()) selection.features.push_back(match.position(column->name));
  if (selection.features.empty()) {
    selection.features.push_back(Table::no_column);
  } else if (match.absent.size() == selection.features.size()) {
    fail(no_known_column, {{"columns", match.absent}, {"given", table.names}});
  }
  selection.width = selection.features.size();
  if (labels == LabelUse::skipped) return selection;
  const auto select = [&](const std::string& name, bool is_required) {
    const std::uint32_t column = match.position(name);
    selection.labels.push_back(column == Table::no_column && is_required ? table.require(name) : column);
  };
  for (const std::string& name : schema.target) select(name, labels == LabelUse::required);
  if (schema.weight) select(*schema.weight, true);
  match.refuse_misspellings();
  return selection;
}

}  // namespace

Selection select_columns(const Schema& schema, const Table& table, const ColumnMatch& match, LabelUse labels) {
  if (table.matrix_width != schema.matrix_width)
    fail(wrong_width, {{"given", table.matrix_width}, {"expected", schema.matrix_width}});
  return table.matrix_width > 0 ? of_matrix(schema, table, labels) : by_name(schema, table, match, labels);
}

}  // namespace bayeskit
