#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "classifier/learn/statistics.hpp"
#include "classifier/schema/labelled_reader.hpp"

namespace bayeskit::evaluation {

// A batch that owns its typed columns, so it outlives the block that it came from. Moving it keeps its views valid.
struct Chunk {
  Batch batch;
  Membership membership;
  std::vector<std::uint32_t> rows;  // in the table
  std::vector<double> weights;      // by row, with or without a label
};

static_assert(std::is_nothrow_move_constructible_v<Chunk>, "a growing vector would copy it");

// Encoded rows, kept for algorithms that go over them many times or in another order.
class StoredRows {
 public:
  // A copy's batches would go on viewing the original's storage.
  StoredRows() = default;
  StoredRows(const StoredRows&) = delete;
  StoredRows(StoredRows&&) noexcept = default;
  StoredRows& operator=(StoredRows&&) noexcept = default;

  // Where a row was copied to, if it was.
  struct Place {
    Membership* membership;
    std::uint32_t row;
  };
  // Copies these rows of a batch, given in increasing order, but for their membership, and fills in their `places`.
  // `table_rows` holds each one's place in the table.
  void append(const Batch& batch, std::span<const double> weights, std::span<const std::uint32_t> chosen,
              std::span<const std::uint32_t> table_rows, std::span<Place> places);
  void append(const Chunk& chunk, std::span<const std::uint32_t> chosen);

  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void add_to(Statistics& statistics) const;

 private:
  std::vector<Chunk> chunks_;
  std::size_t size_ = 0;
};

// Reads a table and deals its rows out by `group_of`, where a group past the end drops the row. It teaches the schema
// every class and value. An empty `group_of` puts all rows in the first group.
std::vector<StoredRows> store_rows(Schema& schema, Table& table, LabelUse labels,
                                   std::span<const std::uint32_t> group_of, std::size_t groups);

// Whether every sum of these rows' weighted words is a whole number that a double holds exactly.
bool have_whole_word_counts(std::span<const StoredRows> groups);

// A numeric column's number, which is NaN if it is missing, or a categorical column's code.
inline double cell_of(const Schema& schema, const Column& column, const Batch& batch, std::size_t row) {
  return column.kind == ColumnKind::categorical ? batch.codes[row * schema.categories.size() + column.index]
                                                : batch.numbers(column.kind).at(row, column.index);
}
// Those of every row, group by group.
std::vector<double> cells_of(const Schema& schema, const Column& column, std::span<const StoredRows> groups);

// Empty statistics with room for the whole schema, which keep no exact sums.
Statistics plain_statistics(const Schema& schema);

}  // namespace bayeskit::evaluation
