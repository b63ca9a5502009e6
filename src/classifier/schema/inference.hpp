#pragma once

#include "classifier/schema/profile.hpp"
#include "classifier/schema/schema.hpp"

namespace bayeskit {

struct Inference {
  ColumnFamily family;
  std::optional<Reason> reason{};
  std::optional<NumberFamily> of_numbers{};  // set for a column that follows the data
};

// What else is known of a column.
struct Standing {
  bool is_alone = false;  // the model would have no other
  bool is_named = false;  // it is among `features`, so it is to be used
};

// The family that a reader of the table would choose.
Inference infer_family(std::string_view name, const Profile& profile, Standing standing);

// The family for a column with so many cells, which hold these different numbers.
NumberFamily family_of_numbers(std::span<const double> values, double cells);

// The two values of a Bernoulli column, if its cells show them.
std::optional<std::vector<Label>> bernoulli_levels(const Profile& profile);

// Cuts that put about the same number of values in each bin.
std::vector<double> quantile_edges(const Profile& profile, std::size_t bins);

}  // namespace bayeskit
