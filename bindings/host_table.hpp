#pragma once

#include <cstdint>

#include "table/table.hpp"

namespace bayeskit::bindings {

// How the wrapper laid out a block. bindings/js/block.ts lists them in the same order.
enum class Layout : std::uint8_t { numbers, cells, sparse, integers };

// The block that the wrapper has just written into the buffers.
Block written_block(Layout layout, std::size_t first_row, std::size_t rows, std::size_t width);

// A table that stays in JavaScript, and is copied in a block at a time.
class HostTable final : public Table {
 public:
  // From the description that bindings/js/core.ts puts in a request.
  explicit HostTable(const Input& description);

  Block read(std::size_t first, std::size_t count, Selection columns) override;
  [[nodiscard]] std::size_t row_number(std::size_t row) const override;

 private:
  int id_;
};

// Hands the caller one block's predictions: `Outcomes::best` the probabilities and any log scores, for each row.
void deliver(std::size_t first_row, std::span<const std::int32_t> best, const double* probabilities,
             std::size_t classes, const double* log_scores = nullptr);

// Tells the caller what share of a long operation is done. The caller may stop it, by throwing.
void report_progress(double share);

}  // namespace bayeskit::bindings
