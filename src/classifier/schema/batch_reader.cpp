#include "classifier/schema/batch_reader.hpp"

#include <algorithm>

#include "support/limits.hpp"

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
constexpr Message bad_amount{"invalid-weight",
                             "a weight or a label's share must be a number from 0 to 1e100, but this is {value}.",
                             "权重或标签的份额应为 0 到 1e100 之间的数，实际为 {value}。"};
constexpr Message bad_shares{"invalid-labels", "the shares of a soft label must add up to 1, but add up to {value}.",
                             "软标签的各份额之和应为 1，实际为 {value}。"};

// A block should stay in cache along with its scores, yet be long enough to pay for the work done once a block.
std::size_t block_rows(std::size_t numbers_per_row, bool is_all_gaussian) {
  // Other cells have text and codes beside them.
  const std::size_t numbers = is_all_gaussian ? 65'536 : 32'768;
  return std::clamp<std::size_t>(numbers / numbers_per_row, numbers_per_row > 20'000 ? 4 : 64, 2048);
}

}  // namespace

BatchReader::BatchReader(Schema& schema, Table& table, Purpose purpose, Labels labels, std::size_t first_row)
    : schema_(schema),
      table_(table),
      purpose_(purpose),
      match_(schema, table),
      encoder_(schema, &table),
      next_row_(first_row) {
  if (table.rows == 0) return;
  select_features();
  if (labels == Labels::skipped) return;
  select_labels(labels);
  match_.refuse_misspellings();
}

void BatchReader::select_features() {
  if (table_.matrix_width != schema_.matrix_width)
    fail(wrong_width, {{"given", table_.matrix_width}, {"expected", schema_.matrix_width}});
  if (schema_.matrix_width > 0) return features_.push_back(0);
  for (const Column* column : schema_.inputs()) features_.push_back(match_.position(column->name));
  if (features_.empty()) return features_.push_back(Table::no_column);
  if (std::ranges::min(features_) != Table::no_column) return;
  Value known = Value::list();
  for (const Column* column : schema_.inputs()) known.push(column->name);
  fail(no_known_column, {{"columns", known}, {"given", table_.names}});
}

void BatchReader::select_labels(Labels labels) {
  std::vector<std::string> targets = schema_.target;
  std::optional<std::string> weight = schema_.weight;
  are_soft_ = schema_.has_soft_labels;
  if (schema_.matrix_width > 0) {
    // Each call on a matrix brings its own form of labels, and its own weights or none.
    targets = table_.names;
    if (std::erase(targets, "weights") > 0) weight = "weights";
    are_soft_ = targets != std::vector<std::string>{"y"};
    if (are_soft_ && !schema_.has_soft_labels) fail(unordered_classes);
    if (are_soft_ && targets.size() != schema_.target.size()) {
      fail(wrong_label_width, {{"given", targets.size()}, {"expected", schema_.target.size()}});
    }
  }
  const auto select = [&](const std::string& name, bool is_required) {
    const std::uint32_t column = schema_.matrix_width > 0 ? table_.find(name) : match_.position(name);
    label_columns_.push_back(column == Table::no_column && is_required ? table_.require(name) : column);
  };
  for (const std::string& name : targets) select(name, labels == Labels::required);
  has_weights_ = weight.has_value();
  if (weight) select(*weight, true);
}

void BatchReader::read_amounts(const Block& block, std::size_t column, double* out, std::size_t stride) {
  const bool is_weight = has_weights_ && column + 1 == label_columns_.size();
  const std::string name = label_columns_[column] == Table::no_column ? "" : table_.name(label_columns_[column]);
  NumberReader reader;
  reader.table = &table_;
  reader.name = name;
  reader.reading = &table_.reading;
  reader.read(block, column, out, stride);
  for (std::size_t row = 0; row < block.rows; ++row) {
    double& amount = out[row * stride];
    if (std::isnan(amount) && !is_weight) amount = 0;
    if (amount >= 0 && amount <= limits::magnitude) continue;
    fail_at(&table_, block.first_row + row, name, block.cell(row, column), bad_amount);
  }
}

void BatchReader::read_soft_labels(const Block& block) {
  const std::size_t classes = schema_.target.size();
  shares_.resize(block.rows * classes);
  for (std::size_t k = 0; k < classes; ++k) read_amounts(block, k, &shares_[k], classes);
  for (auto row = 0U; row < block.rows; ++row) {
    double sum = 0;
    for (std::size_t k = 0; k < classes; ++k) {
      const double share = shares_[row * classes + k];
      sum += share;
      if (share * weights_[row] > 0) membership_.add(k, {row, share * weights_[row]});
    }
    if (sum == 0) membership_.unlabelled.push_back(row);
    // Shares typed to two decimals may miss 1 by their rounding.
    if (sum != 0 && std::abs(sum - 1) > std::min(0.05, 0.005 * static_cast<double>(classes))) {
      fail_at(&table_, block.first_row + row, schema_.target.front(), {CellKind::number, sum, {}}, bad_shares);
    }
  }
}

void BatchReader::read_plain_labels(const Block& block) {
  codes_.resize(block.rows);
  const std::size_t bad = schema_.labels.encode(block, 0, schema_.reading, true, codes_.data(), 1);
  if (bad < block.rows) fail_at(&table_, block.first_row + bad, schema_.target.front(), block.cell(bad, 0), not_a_cell);
  limits::check(schema_.class_count(), limits::classes,
                {"classes (is the target a measurement?)", "类别（目标列是不是连续值？）"});
  membership_.assign(codes_, weights_, schema_.class_count());
}

std::size_t BatchReader::read_labels(std::size_t first, std::size_t count) {
  const Block block = table_.read(first, count, label_columns_);
  membership_.clear();
  weights_.assign(block.rows, 1);
  if (has_weights_) read_amounts(block, label_columns_.size() - 1, weights_.data(), 1);
  if (are_soft_) {
    read_soft_labels(block);
  } else {
    read_plain_labels(block);
  }
  return block.rows;
}

bool BatchReader::next() {
  if (is_last()) return false;
  const bool stays_sparse = table_.is_sparse && schema_.counts != nullptr;
  const std::size_t width = stays_sparse ? 1 : std::max(features_.size(), schema_.matrix_width);
  std::size_t count =
      block_rows(width + schema_.joints.size() + (purpose_ == Purpose::learn ? 0 : schema_.class_count()),
                 schema_.matrix_width > 0 && !schema_.gaussians.empty());

  if (batch_ != nullptr) count = std::min(count, 2 * batch_->rows());  // long documents make for short blocks

  // Labels come first, because the batch goes on viewing the block of features.
  const std::size_t first = next_row_;
  if (!label_columns_.empty()) count = read_labels(first, count);
  Block block = table_.read(first, count, features_);
  if (schema_.matrix_width > 0) block.width = schema_.matrix_width;
  if (!label_columns_.empty() && block.rows < count) membership_.keep_first(block.rows);
  next_row_ += block.rows;
  batch_ = &encoder_.encode(block, purpose_);
  return true;
}

}  // namespace bayeskit
