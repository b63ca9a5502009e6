#pragma once

#include "classifier/model.hpp"

namespace bayeskit::homework {

// Which rows of a table stand behind each count. A model keeps only the counts, so the table is read once more.
class TableRows {
 public:
  using Rows = std::vector<std::uint32_t>;

  TableRows(Model& model, Table& table);

  // Classes go by their position in the model's order.
  [[nodiscard]] const Rows& of_class(std::size_t position) const { return by_class_[position]; }
  [[nodiscard]] Rows labelled() const;
  // Those of a class's rows that have this value or word, or with no `level` any at all.
  [[nodiscard]] Rows having(std::size_t position, std::string_view column, const Label& level = {}) const;

 private:
  struct Cells {
    std::string_view column;
    std::vector<std::optional<std::vector<Label>>> by_row{};  // a cell's value or words, unless it is missing
  };

  void read(const Schema& schema, const Batch& batch);

  std::vector<Rows> by_class_;
  std::vector<Cells> columns_;
};

}  // namespace bayeskit::homework
