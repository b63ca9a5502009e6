#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "support/label.hpp"
#include "table/table.hpp"

namespace bayeskit {

// A table in memory, for callers in C++. A cell that is missing, or that a short row lacks, is Label().
class LabelTable final : public Table {
 public:
  LabelTable(std::vector<std::string> column_names, std::vector<std::vector<Label>> cells_by_row);

  Block read(std::size_t first, std::size_t count, Selection columns) override;

 private:
  std::vector<std::vector<Label>> cells_;
  std::vector<double> slots_;
  std::vector<CellKind> kinds_;
  std::string text_;
};

}  // namespace bayeskit
