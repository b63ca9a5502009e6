#include <algorithm>

#include "classifier/score/query_report.hpp"

namespace bayeskit {
namespace {

constexpr Message not_a_feature{"not-a-feature",
                                "The model has no column called {columns}, so that part of the query is ignored.",
                                "模型中没有 {columns} 列，查询中的这部分已忽略。"};
constexpr Message columns_absent{"columns-absent", "The table lacks {columns}, so every row is predicted without that.",
                                 "表中缺少 {columns} 列，所有行的预测都未用到它。"};
constexpr Message unseen_values{
    "unseen-values", "In column \"{column}\", cells with a value that no training row had, such as {values}: {count}.",
    "“{column}”列中有 {count} 个单元格的值未在训练数据中出现，例如 {values}。"};
constexpr Message unseen_documents{"unseen-documents",
                                   "In column \"{column}\", texts without any word that the model knows: {count}.",
                                   "“{column}”列中有 {count} 条文本不含模型认识的任何词。"};
constexpr Message nearest_values{
    "nearest-values", "In column \"{column}\", numbers that count as the nearest one in the training rows: {count}.",
    "“{column}”列中有 {count} 个数按训练数据中最接近的值处理。"};
constexpr Message nothing_usable{
    "nothing-usable",
    "None of the {rows} rows holds a value that the model knows, so their predictions would say nothing. {cause}",
    "这 {rows} 行中没有模型认识的任何值，预测结果没有意义。{cause}"};

constexpr std::size_t few_rows = 10;
constexpr std::size_t most_examples = 5;

}  // namespace

QueryReport::QueryReport(const Predictor& predictor, const ColumnMatch& match)
    : predictor_(predictor),
      schema_(predictor.basis().schema),
      match_(match),
      by_input_(schema_.inputs().size()),
      // A matrix has no spelling to get wrong, and `requireEvidence` answers each empty row for itself.
      has_usable_cell_(schema_.inputs().empty() || !match.is_by_name || predictor.basis().settings.require_evidence) {}

void QueryReport::count_unseen(std::size_t input, const Cell& cell) {
  Oddities& oddities = by_input_[input];
  ++oddities.unseen;
  if (oddities.examples.size() == most_examples) return;
  const Label value = label_of(cell);
  if (!std::ranges::contains(oddities.examples, value)) oddities.examples.push_back(value);
}

void QueryReport::add(const Batch& batch) {
  rows_ += batch.rows();
  if (!has_usable_cell_) has_usable_cell_ = std::ranges::contains(predictor_.survey(batch).is_known, 1);
  for (const Batch::Moved& moved : batch.moved) ++by_input_[moved.input].moved;
  for (const Scorer* scorer : predictor_.scorers()) {
    scorer->for_each_unseen(
        batch, [&](std::size_t row, std::size_t input) { count_unseen(input, batch.block.cell(row, input)); });
  }
  for (const TextColumn* column : schema_.texts) {
    const Documents& texts = batch.documents[column->index];
    const std::size_t input = schema_.position(*column);
    const std::vector<double>& uses = predictor_.basis().statistics.words[column->index].by_word;
    const auto is_known = [&](std::uint32_t id) { return id < uses.size() && uses[id] > 0; };
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      if (texts.is_missing[row] == 0 &&
          std::none_of(texts.words + texts.starts[row], texts.words + texts.starts[row + 1], is_known))
        ++by_input_[input].unseen;
    }
  }
}

Notes QueryReport::conclude() const {
  Notes notes;
  for (std::size_t input = 0; input < by_input_.size(); ++input) {
    const auto& [unseen, moved, examples] = by_input_[input];
    const std::string& column = schema_.inputs()[input]->name;
    if (!examples.empty()) {
      notes.push_back(note(unseen_values, {{"column", column}, {"count", unseen}, {"values", examples}}));
    } else if (unseen > 0) {
      notes.push_back(note(unseen_documents, {{"column", column}, {"count", unseen}}));
    }
    if (moved > 0) notes.push_back(note(nearest_values, {{"column", column}, {"count", moved}}));
  }
  if (!match_.absent.empty() && rows_ > 0)
    notes.push_back(note(columns_absent, {{"columns", match_.absent}, {"count", match_.absent.size()}}));
  if (!match_.strangers.empty()) notes.push_back(strangers_note(match_));
  if (has_usable_cell_ || rows_ <= few_rows) return notes;
  const Text cause = notes.empty() ? say({"Every cell is missing.", "所有单元格都缺失。"}) : notes.front().message;
  fail(nothing_usable, {{"rows", rows_}, {"cause", cause}});
}

Note strangers_note(const ColumnMatch& match) {
  return note(not_a_feature, {{"columns", match.strangers}, {"count", match.strangers.size()}});
}

}  // namespace bayeskit
