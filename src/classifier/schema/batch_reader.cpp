#include "classifier/schema/batch_reader.hpp"

#include <algorithm>

namespace bayeskit {

BatchReader::BatchReader(Schema& schema, Table& table, Purpose purpose, std::size_t first_row)
    : schema_(schema),
      table_(table),
      purpose_(purpose),
      match_(schema, table),
      encoder_(schema, &table),
      next_row_(first_row) {}

// A block should stay in cache along with its scores, yet be long enough to pay for the work done once a block.
std::size_t BatchReader::block_rows() const {
  const bool stays_sparse = table_.is_sparse && schema_.counts != nullptr;
  const std::size_t per_row = (stays_sparse ? 1 : match_.width) + schema_.joints.size() +
                              (purpose_ == Purpose::learn ? 0 : schema_.class_count());
  // Only a matrix of measurements has no text or codes beside its numbers.
  const std::size_t numbers = !match_.is_by_name && !schema_.gaussians.empty() ? 65'536 : 32'768;
  const auto rows = std::clamp<std::size_t>(numbers / per_row, per_row > 20'000 ? 4 : 64, 2048);
  return batch_ == nullptr ? rows : std::min(rows, 2 * batch_->rows());  // long documents make for short blocks
}

bool BatchReader::next(std::size_t count) {
  if (is_last()) return false;
  Block block = table_.read(next_row_, count, match_.features);
  block.width = match_.width;
  next_row_ += block.rows;
  batch_ = &encoder_.encode(block, purpose_);
  return true;
}

}  // namespace bayeskit
