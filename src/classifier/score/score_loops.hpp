#pragma once

#include <cstdint>
#include <span>

#include "classifier/schema/batch.hpp"

// The loops that add log factors to scores. Classes lie side by side, so each SIMD lane is a class.
namespace bayeskit {

struct Scores {
  std::size_t rows;
  std::size_t stride;  // the classes, padded to whole pairs
  double* cells;
};

// For each column: its classes' means, then their curvatures, then the logarithms of their peaks.
constexpr std::size_t gaussian_terms = 3;

// `peaks` is the sum over `columns` of those logarithms, which serves every row that has no missing cell.
void add_gaussian_logs(Scores scores, const double* cells, std::size_t cell_stride, std::size_t columns,
                       const double* terms, const double* peaks);

// Column j's row of logarithms for a code is at logs + starts[j] + code × scores.stride.
void add_categorical_logs(Scores scores, const std::uint32_t* codes, std::size_t code_stride, const double* logs,
                          std::span<const std::uint32_t> starts);

// Adds count × logs[word] for each entry, where null `counts` are all 1. Words from `words` on share the row at
// `words`.
void add_word_logs(Scores scores, const Documents& documents, const double* counts, const double* logs,
                   std::uint32_t words);

}  // namespace bayeskit
