#pragma once

#include <cstddef>

#include "support/message.hpp"

// Every limit that input can run into. docs/formats.md states them for users.
namespace bayeskit::limits {

constexpr std::size_t columns = 100'000;
constexpr std::size_t classes = 10'000;
constexpr std::size_t distinct_values = 5'000'000;  // of one column, or words of one vocabulary
constexpr std::size_t model_cells = 50'000'000;     // values × classes in one table of counts
constexpr double magnitude = 1e100;                 // squares and their sums must stay finite

// Past these two, results are still given, as decimals.
constexpr std::size_t exact_rows = 1'000;
constexpr std::size_t exact_digits = 1'000;

// A typed answer or formula.
constexpr std::size_t formula_length = 1'000;
constexpr std::size_t formula_depth = 50;
constexpr std::size_t formula_digits = 300;    // of one number
constexpr std::size_t formula_exponent = 600;  // of ten, in one number

// Refuses `size` when it is over `limit`. `what` names the things counted, in the plural.
void check(std::size_t size, std::size_t limit, const Phrase& what);

}  // namespace bayeskit::limits
