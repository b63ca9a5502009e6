#pragma once

#include <optional>
#include <variant>

#include "classifier/options.hpp"
#include "homework/sheet/worksheet.hpp"
#include "table/label_table.hpp"

namespace bayeskit::homework {

// Naive Bayes on a table. A rule that the options leave out is open: a student may follow any course's.
struct ClassifyProblem {
  static constexpr std::string_view name = "classify";
  LabelTable table;
  FitOptions options;
  // A row, or a bare document for a table of one text column. Without one, the task is the fitted tables.
  std::optional<std::variant<NamedCells, StoredCell>> query{};
  Place place = "problem";
};

Worksheet work(const ClassifyProblem& problem, const Detail& detail);

}  // namespace bayeskit::homework
