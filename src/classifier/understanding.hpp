#pragma once

#include "classifier/model.hpp"

// Views of a model for people: its tables, its size, and what speaks for what.
namespace bayeskit {

// In the table's order. A column lists at most `most_rows` values, and of words the commonest.
std::vector<FittedColumn> fitted_tables(const Predictor& predictor, std::size_t most_rows);

// Σ over labelled rows of weight × [log prior + Σ log factors] under the row's own class.
double log_likelihood(Model& model, Table& table);

// { naive, joint, log10Joint }
Value parameter_count(const Predictor& predictor);

// The prior's and each factor's log-odds for the best class against the runner-up, largest in size first.
Value evidence(const Explanation& explanation);

// The values and words that speak most for one class against its nearest rival.
Value most_telling(const Predictor& predictor, std::size_t count);

}  // namespace bayeskit
