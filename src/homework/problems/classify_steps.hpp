#pragma once

#include <memory>

#include "classifier/model.hpp"
#include "homework/problems/table_rows.hpp"
#include "homework/sheet/worksheet.hpp"
#include "table/label_table.hpp"

// The steps of Naive Bayes for any model, whether fitted or made from given probabilities.
namespace bayeskit::homework {

// With a query: the priors, the factors, the scores, the posteriors, the label, and under a loss the risks. Without
// one: the fitted tables. `rows` are those that a fitted model was counted from. The question is left to the caller.
Worksheet classify_steps(const std::shared_ptr<Model>& model, const std::optional<NamedCells>& query,
                         const Detail& detail, const TableRows* rows = nullptr);

// "Color = Black, Height = Tall".
std::string describe_row(const NamedCells& row);

}  // namespace bayeskit::homework
