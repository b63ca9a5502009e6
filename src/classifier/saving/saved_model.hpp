#pragma once

#include <functional>

#include "classifier/learn/statistics.hpp"

// The saved form of a model, which docs/formats.md describes. It goes by labels and values, never by their ids, so
// reading it into another model's schema is all that `merge` needs.
namespace bayeskit {

Value save_schema(const Schema& schema);
Schema read_schema(const Input& saved);
// Refuses a saved model whose columns or target are not this schema's. Gives the names of the columns that
// follow the data in both, and have come to different families.
Dictionary check_mergeable(const Schema& schema, const Input& saved);

void save_statistics(const Schema& schema, const Statistics& statistics, Value& saved);
// Teaches the schema the saved classes, values and words.
Statistics read_statistics(Schema& schema, const Input& saved);

// A positive number for each input, as an object by column name.
Value save_by_column(const Schema& schema, std::span<const double> numbers);
std::vector<double> read_by_column(const Schema& schema, const Input& saved);

// The field of an object that bears each input's name.
std::vector<Input> fields_by_input(const Schema& schema, const Input& saved);

// Runs `read`, and reports any field that it rejects as damage.
void refusing_damage(const std::function<void()>& read);

}  // namespace bayeskit
