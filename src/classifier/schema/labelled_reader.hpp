#pragma once

#include <cstdint>

#include "classifier/schema/batch_reader.hpp"
#include "classifier/schema/membership.hpp"

namespace bayeskit {

// Whether a table must have the target column.
enum class LabelUse : std::uint8_t { required, optional };

// One pass over a table's features, with each row's class and weight. Labels are always given codes, so the pass ends
// in `Schema::commit` or `roll_back`.
class LabelledReader {
 public:
  LabelledReader(Schema& schema, Table& table, Purpose purpose, LabelUse use = LabelUse::required,
                 std::size_t first_row = 0);

  bool next();
  // Fills only `membership`, for up to `count` rows from `first`, and says how many.
  std::size_t read_labels(std::size_t first, std::size_t count);

  [[nodiscard]] const Batch& batch() const { return features_.batch(); }
  [[nodiscard]] bool is_last() const { return features_.is_last(); }
  [[nodiscard]] const Membership& membership() const { return membership_; }
  [[nodiscard]] std::span<const double> row_weights() const { return weights_; }  // with or without a label

 private:
  void select_by_name(LabelUse use);
  void select_beside_matrix();
  void read_plain_labels(const Block& block);
  void read_soft_labels(const Block& block);
  void read_amounts(const Block& block, std::size_t column, double* out, std::size_t stride);

  Schema& schema_;
  Table& table_;
  BatchReader features_;

  std::vector<std::uint32_t> columns_;  // of the labels, then of the weight if there is one
  bool are_soft_ = false;
  bool has_weights_ = false;

  Membership membership_;
  std::vector<double> weights_;
  std::vector<double> shares_;
  std::vector<std::uint32_t> codes_;
};

}  // namespace bayeskit
