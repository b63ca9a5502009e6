#pragma once

#include "classifier/schema/schema.hpp"

namespace bayeskit {

// Row by row, with NaN for a missing cell. It views the block where that already is such a matrix.
struct NumberMatrix {
  const double* cells = nullptr;
  std::size_t stride = 0;
  std::vector<double> storage;

  [[nodiscard]] double at(std::size_t row, std::size_t column) const { return cells[row * stride + column]; }
};

// Document r is words[starts[r]] up to words[starts[r + 1]], where a word may come more than once.
struct Documents {
  const std::uint32_t* starts = nullptr;
  const std::uint32_t* words = nullptr;
  const double* counts = nullptr;  // null when every count is 1. NaN is a missing cell of a Bernoulli matrix.
  std::vector<std::uint8_t> is_missing;

  // A query's words that the vocabulary lacks, when they are asked for. Their ids follow the vocabulary's.
  Dictionary strangers;

  std::vector<std::uint32_t> start_storage;
  std::vector<std::uint32_t> word_storage;  // may run on past the last document
  std::vector<double> count_storage;

  void view_storage() {
    starts = start_storage.data();
    words = word_storage.data();
    counts = count_storage.empty() ? nullptr : count_storage.data();
  }
  [[nodiscard]] double count(std::size_t entry) const { return counts == nullptr ? 1 : counts[entry]; }
  [[nodiscard]] Label word(std::size_t id, const WordColumn& column) const {
    return id < column.size() ? column.word(id) : strangers[id - column.size()];
  }
};

// A block as typed columns, in the order of `Schema::inputs`. It lasts as long as the block does.
struct Batch {
  const Table* table = nullptr;  // null for a lone query
  Block block;
  NumberMatrix gaussians;
  NumberMatrix densities;
  std::vector<std::uint32_t> codes;  // row by row
  std::vector<Documents> documents;
  std::vector<std::uint32_t> joint_codes;  // row by row

  // A query's number that was given the code of the nearest value.
  struct Moved {
    std::size_t input;
    double number;
    std::uint32_t code;
  };
  std::vector<Moved> moved;

  [[nodiscard]] std::size_t rows() const { return block.rows; }
  [[nodiscard]] const NumberMatrix& numbers(ColumnKind kind) const {
    return kind == ColumnKind::gaussian ? gaussians : densities;
  }
};

}  // namespace bayeskit
