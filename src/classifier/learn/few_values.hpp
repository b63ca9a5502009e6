#pragma once

#include <span>
#include <vector>

#include "classifier/learn/count_table.hpp"
#include "classifier/schema/batch.hpp"
#include "classifier/schema/membership.hpp"

namespace bayeskit {

// How often each number occurred in each class, for as long as the numbers are few. It lets an inferred Gaussian
// column become categorical when later rows call for that.
struct FewValues {
  static constexpr std::size_t most_values = most_integer_categories;

  bool is_kept = true;
  std::vector<double> values{};
  CountTable counts{};  // by position in `values`

  void add(const NumberMatrix& matrix, std::size_t column, const Membership& membership);
  // Adds other counts, or with a sign of −1 takes it out. Says whether no count fell below zero.
  bool add(const FewValues& other, double sign = 1);

  // Makes room for a new value. Past `most_values` it gives up, and clears `is_kept`.
  std::size_t position(double value, std::size_t classes);
};

}  // namespace bayeskit
