#include "classifier/schema/batch_reader.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace bayeskit {
namespace {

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
      next_row_(first_row),
      selection_(table.rows == 0 ? Selection{} : select_columns(schema, table, match_, labels)) {}

void BatchReader::read_amounts(const Block& block, std::size_t column, double* out, std::size_t stride) {
  const bool is_weight = selection_.has_weights && column + 1 == selection_.labels.size();
  const std::string name = selection_.labels[column] == Table::no_column ? "" : table_.name(selection_.labels[column]);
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
  const Block block = table_.read(first, count, selection_.labels);
  membership_.clear();
  weights_.assign(block.rows, 1);
  if (selection_.has_weights) read_amounts(block, selection_.labels.size() - 1, weights_.data(), 1);
  if (selection_.are_soft) {
    read_soft_labels(block);
  } else {
    read_plain_labels(block);
  }
  return block.rows;
}

bool BatchReader::next() {
  if (is_last()) return false;
  const bool stays_sparse = table_.is_sparse && schema_.counts != nullptr;
  const std::size_t width = stays_sparse ? 1 : selection_.width;
  std::size_t count =
      block_rows(width + schema_.joints.size() + (purpose_ == Purpose::learn ? 0 : schema_.class_count()),
                 table_.matrix_width > 0 && !schema_.gaussians.empty());

  if (batch_ != nullptr) count = std::min(count, 2 * batch_->rows());  // long documents make for short blocks

  // Labels come first, because the batch goes on viewing the block of features.
  const std::size_t first = next_row_;
  if (!selection_.labels.empty()) count = read_labels(first, count);
  Block block = table_.read(first, count, selection_.features);
  block.width = selection_.width;
  if (!selection_.labels.empty() && block.rows < count) membership_.keep_first(block.rows);
  next_row_ += block.rows;
  batch_ = &encoder_.encode(block, purpose_);
  return true;
}

}  // namespace bayeskit
