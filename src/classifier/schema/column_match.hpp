#pragma once

#include "classifier/schema/schema.hpp"

namespace bayeskit {

// Where a table has a model's columns. A matrix has them by position, and any other table by name. Names that differ
// only in case, spaces or underscores match, unless the table has the very name.
class ColumnMatch {
 public:
  // Fails if the table has rows and does not suit the schema.
  ColumnMatch(const Schema& schema, const Table& table);

  // For one of `Schema::names`. Table::no_column if the table lacks it.
  [[nodiscard]] std::uint32_t position(std::string_view name) const { return positions_[names_.find(name)]; }
  // Fails if a stranger is an edit or two from an absent column, whose cells would otherwise be lost for good.
  void refuse_misspellings() const;

  bool is_by_name;
  std::vector<std::uint32_t> features;  // the selection that reads the model's inputs
  std::size_t width = 0;                // of a block of those
  std::vector<std::string> absent;      // the model's inputs that the table lacks
  std::vector<std::string> strangers;   // the table's columns that the model has never heard of

 private:
  void match_names(const Schema& schema, const Table& table);

  Dictionary names_;
  std::vector<std::uint32_t> positions_;
};

}  // namespace bayeskit
