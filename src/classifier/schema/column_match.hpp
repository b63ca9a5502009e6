#pragma once

#include "classifier/schema/schema.hpp"

namespace bayeskit {

// Where a table has a model's columns. Names that differ only in case, spaces or underscores match, unless the table
// has the very name.
class ColumnMatch {
 public:
  ColumnMatch(const Schema& schema, const Table& table);

  // For one of `Schema::names`. Table::no_column if the table lacks it.
  [[nodiscard]] std::uint32_t position(std::string_view name) const { return positions_[names_.find(name)]; }
  // Fails if a stranger is an edit or two from an absent column, whose cells would otherwise be lost for good.
  void refuse_misspellings() const;

  std::vector<std::string> absent;     // the model's inputs that the table lacks
  std::vector<std::string> strangers;  // the table's columns that the model has never heard of

 private:
  Dictionary names_;
  std::vector<std::uint32_t> positions_;
};

}  // namespace bayeskit
