#pragma once

#include "classifier/schema/column_match.hpp"
#include "classifier/schema/encoder.hpp"

namespace bayeskit {

// One pass over a table's features: `while (reader.next()) use(reader.batch())`.
class BatchReader {
 public:
  BatchReader(Schema& schema, Table& table, Purpose purpose, std::size_t first_row = 0);

  bool next() { return next(block_rows()); }
  // Reads at most this many rows.
  bool next(std::size_t count);
  // How many rows the next block should have.
  [[nodiscard]] std::size_t block_rows() const;

  [[nodiscard]] const Batch& batch() const { return *batch_; }
  [[nodiscard]] const ColumnMatch& match() const { return match_; }
  [[nodiscard]] std::size_t next_row() const { return next_row_; }
  [[nodiscard]] bool is_last() const { return next_row_ == table_.rows; }

 private:
  Schema& schema_;
  Table& table_;
  Purpose purpose_;
  ColumnMatch match_;
  Encoder encoder_;
  const Batch* batch_ = nullptr;
  std::size_t next_row_;
};

}  // namespace bayeskit
