#pragma once

#include "classifier/explain/column_view.hpp"
#include "classifier/model.hpp"

// Views of a model for people: its tables, its size, and what speaks for what.
namespace bayeskit {

// In the table's order. A column lists at most `most_rows` values, and of words the commonest.
std::vector<FittedColumn> fitted_tables(const Predictor& predictor, std::size_t most_rows);

// Σ over labelled rows of weight × [log prior + Σ log factors] under the row's own class.
double log_likelihood(Model& model, Table& table);

// Free parameters, against those of a full joint table.
struct ParameterCount {
  double naive;
  double joint;
  double log10_joint;
};
ParameterCount parameter_count(const Predictor& predictor);

// How far one value or word speaks for `label` against `against`.
struct Clue {
  std::optional<std::string> column;  // none for the prior
  Label level;
  Label label;
  Label against;
  double log_odds;
  std::optional<bool> absent{};  // true where the clue is that the document lacks the word
};

// The prior's and each factor's log-odds for the best class against the runner-up, largest in size first.
std::vector<Clue> evidence(const Explanation& explanation);

// The values and words that speak most for one class against its nearest rival.
std::vector<Clue> most_telling(const Predictor& predictor, std::size_t count);

}  // namespace bayeskit
