#pragma once

#include "classifier/schema/sample.hpp"
#include "classifier/schema/schema.hpp"

namespace bayeskit {

// A sample as a reader sees it: which cells are numbers, and which are words.
struct Profile {
  // `of_table` is the decimal mark for a column whose own cells prove none.
  Profile(const Sample& sample, const Reading& reading, DecimalMark of_table);

  const Sample& sample;
  DecimalMark decimal;
  std::vector<double> numbers;
  std::vector<std::string_view> words;  // the text cells that are not numbers
  Dictionary distinct_words;
  bool has_leading_zeros = false;
};

// The decimal mark that a table's columns of numbers agree on, if they show one.
DecimalMark shared_decimal_mark(std::span<const Sample> samples);

struct Inference {
  std::string_view family;
  std::optional<Reason> reason{};
};

// The family that a reader of the table would choose. `is_alone` says that the model would have no other column.
Inference infer_family(std::string_view name, const Profile& profile, bool is_alone);

// The two values of a Bernoulli column, or null if its cells do not show them.
Value bernoulli_levels(const Profile& profile);

// Cuts that put about the same number of values in each bin.
std::vector<double> quantile_edges(const Profile& profile, std::size_t bins);

}  // namespace bayeskit
