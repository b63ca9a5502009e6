#pragma once

#include "classifier/schema/column_match.hpp"
#include "classifier/schema/encoder.hpp"
#include "classifier/schema/membership.hpp"
#include "classifier/schema/selection.hpp"

namespace bayeskit {

// One pass over a table: `while (reader.next()) use(reader.batch())`.
class BatchReader {
 public:
  using Labels = LabelUse;

  // Labels are always given codes, so a pass that reads them ends in `Schema::commit` or `roll_back`.
  BatchReader(Schema& schema, Table& table, Purpose purpose, Labels labels, std::size_t first_row = 0);

  bool next();
  // Fills only `membership`, for up to `count` rows from `first`, and says how many.
  std::size_t read_labels(std::size_t first, std::size_t count);

  [[nodiscard]] const Batch& batch() const { return *batch_; }
  [[nodiscard]] const Membership& membership() const { return membership_; }
  [[nodiscard]] std::span<const double> row_weights() const { return weights_; }  // with or without a label
  [[nodiscard]] const ColumnMatch& match() const { return match_; }
  [[nodiscard]] bool is_last() const { return next_row_ == table_.rows; }

 private:
  void read_plain_labels(const Block& block);
  void read_soft_labels(const Block& block);
  void read_amounts(const Block& block, std::size_t column, double* out, std::size_t stride);

  Schema& schema_;
  Table& table_;
  Purpose purpose_;
  ColumnMatch match_;
  Encoder encoder_;
  const Batch* batch_ = nullptr;
  std::size_t next_row_;
  Selection selection_;

  Membership membership_;
  std::vector<double> weights_;
  std::vector<double> shares_;
  std::vector<std::uint32_t> codes_;
};

}  // namespace bayeskit
