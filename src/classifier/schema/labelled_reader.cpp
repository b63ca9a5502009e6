#include "classifier/schema/labelled_reader.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Message bad_amount{"invalid-weight",
                             "a weight or a label's share must be a number from 0 to 1e100, but this is {value}.",
                             "权重或标签的份额应为 0 到 1e100 之间的数，实际为 {value}。"};
constexpr Message bad_shares{"invalid-labels", "the shares of a soft label must add up to 1, but add up to {value}.",
                             "软标签的各份额之和应为 1，实际为 {value}。"};
constexpr Message wrong_label_width{"length-mismatch",
                                    "Each row of y has {given} shares, but the model has {expected} classes.",
                                    "y 的每行有 {given} 个值，但模型有 {expected} 个类别。"};
constexpr Message unordered_classes{"invalid-labels",
                                    "This model was fitted on plain labels, so give y as plain labels too.",
                                    "该模型是用普通标签拟合的，y 也应为普通标签。"};

}  // namespace

LabelledReader::LabelledReader(Schema& schema, Table& table, Purpose purpose, LabelUse use, std::size_t first_row)
    : schema_(schema), table_(table), features_(schema, table, purpose, first_row) {
  if (table.rows == 0) return;
  if (features_.match().is_by_name) {
    select_by_name(use);
  } else {
    select_beside_matrix();
  }
}

void LabelledReader::select_by_name(LabelUse use) {
  const ColumnMatch& match = features_.match();
  const auto select = [&](const std::string& name, bool is_required) {
    const std::uint32_t column = match.position(name);
    columns_.push_back(column == Table::no_column && is_required ? table_.require(name) : column);
  };
  are_soft_ = schema_.has_soft_labels;
  has_weights_ = schema_.weight.has_value();
  for (const std::string& name : schema_.target) select(name, use == LabelUse::required);
  if (schema_.weight) select(*schema_.weight, true);
  match.refuse_misspellings();
}

// Each call on a matrix brings its own form of labels, and its own weights or none.
void LabelledReader::select_beside_matrix() {
  std::vector<std::string> names = table_.names;
  has_weights_ = std::erase(names, "weights") > 0;
  are_soft_ = names != std::vector<std::string>{"y"};
  if (are_soft_ && !schema_.has_soft_labels) fail(unordered_classes);
  if (are_soft_ && names.size() != schema_.target.size())
    fail(wrong_label_width, {{"given", names.size()}, {"expected", schema_.target.size()}});
  if (has_weights_) names.emplace_back("weights");
  for (const std::string& name : names) columns_.push_back(table_.require(name));
}

void LabelledReader::read_amounts(const Block& block, std::size_t column, double* out, std::size_t stride) {
  const bool is_weight = has_weights_ && column + 1 == columns_.size();
  const std::string name = columns_[column] == Table::no_column ? "" : table_.name(columns_[column]);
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

void LabelledReader::read_soft_labels(const Block& block) {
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

void LabelledReader::read_plain_labels(const Block& block) {
  codes_.resize(block.rows);
  const std::size_t bad = schema_.labels.encode(block, 0, schema_.reading, true, codes_.data(), 1);
  if (bad < block.rows) fail_at(&table_, block.first_row + bad, schema_.target.front(), block.cell(bad, 0), not_a_cell);
  limits::check(schema_.class_count(), limits::classes,
                {"classes (is the target a measurement?)", "类别（目标列是不是连续值？）"});
  membership_.assign(codes_, weights_, schema_.class_count());
}

std::size_t LabelledReader::read_labels(std::size_t first, std::size_t count) {
  const Block block = table_.read(first, count, columns_);
  membership_.clear();
  weights_.assign(block.rows, 1);
  if (has_weights_) read_amounts(block, columns_.size() - 1, weights_.data(), 1);
  if (are_soft_) {
    read_soft_labels(block);
  } else {
    read_plain_labels(block);
  }
  return block.rows;
}

bool LabelledReader::next() {
  if (is_last()) return false;
  // Labels come first, because the batch goes on viewing the block of features.
  const std::size_t count = read_labels(features_.next_row(), features_.block_rows());
  features_.next(count);
  if (batch().rows() < count) membership_.keep_first(batch().rows());
  return true;
}

}  // namespace bayeskit
