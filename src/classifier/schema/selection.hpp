#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "classifier/schema/column_match.hpp"

namespace bayeskit {

enum class LabelUse : std::uint8_t { skipped, required, optional };

// The columns of a table that one pass reads.
struct Selection {
  std::vector<std::uint32_t> features{};
  std::size_t width = 1;                // of a block of those
  std::vector<std::uint32_t> labels{};  // then the weight column, if there is one
  bool are_soft = false;
  bool has_weights = false;
};

// Fails unless the table suits the schema.
Selection select_columns(const Schema& schema, const Table& table, const ColumnMatch& match, LabelUse labels);

}  // namespace bayeskit
