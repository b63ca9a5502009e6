#pragma once

#include <functional>

#include "classifier/learn/statistics.hpp"

// An inferred numeric column is Bernoulli, categorical or Gaussian according to all the rows that the model holds.
// These change a column's family in the schema and carry its statistics over. `Schema::roll_back` undoes the former.
namespace bayeskit {

// Makes Gaussian the following columns that are categorical or Bernoulli, and chosen. Says whether there was one.
bool make_gaussian(Schema& schema, Statistics& statistics,
                   const std::function<bool(const CategoricalColumn&)>& is_chosen);

// Gives every following column the family that its values call for.
void follow_data(Schema& schema, Statistics& statistics);

// The counts of a column whose values are all numbers, however many they are.
FewValues counted_levels(const Levels& levels, const CountTable& counts);

// Adds counted values to a Gaussian column.
void add_counted(Statistics& statistics, std::size_t column, const FewValues& counted);

}  // namespace bayeskit
