#pragma once

#include <cstddef>

#include "support/message.hpp"

// The limits that input can run into, besides the ranges of single options. docs/formats.md leads users to them.
namespace bayeskit::limits {

constexpr std::size_t columns = 100'000;
constexpr std::size_t classes = 10'000;
constexpr std::size_t distinct_values = 5'000'000;  // of one column, or words of one vocabulary
constexpr std::size_t model_cells = 50'000'000;     // values × classes in one table of counts
constexpr std::size_t numeric_cells = 2'000'000;    // numeric columns × classes
constexpr double magnitude = 1e100;                 // squares and their sums must stay finite

// Past these, results are still given, as decimals.
constexpr std::size_t exact_rows = 1'000;
constexpr std::size_t exact_cells = 20'000;  // in a model's numeric columns
constexpr std::size_t exact_digits = 1'000;

// A typed answer or formula.
constexpr std::size_t formula_length = 1'000;
constexpr std::size_t formula_depth = 50;
constexpr std::size_t formula_digits = 300;    // of one number
constexpr std::size_t formula_exponent = 600;  // of ten, in one number

// Estimation.
constexpr double observations = 1e15;             // in a summary, or as a total weight
constexpr std::size_t estimated_levels = 10'000;  // of a categorical
constexpr std::size_t hypotheses = 10'000;
constexpr std::size_t predicted_values = 1'000;
constexpr std::size_t curve_points = 10'000;      // along a curve or a path
constexpr std::size_t grid_points = 1'000;        // along a side of a grid
constexpr std::size_t plotted_cells = 2'000'000;  // points × parameters
constexpr std::size_t drawn_values = 50'000'000;
constexpr std::size_t repeats = 100'000;
constexpr std::size_t custom_values = 1'000;  // under a density given as a formula
constexpr std::size_t custom_levels = 100;    // of a table of formulas
constexpr std::size_t custom_draws = 20'000;

// Homework.
constexpr std::size_t problem_rows = 1'000;
constexpr std::size_t problem_classes = 50;  // a choice of classes is a bit mask in a double
constexpr std::size_t problem_steps = 2'000;
constexpr std::size_t derived_parameters = 12;
constexpr std::size_t answers = 1'000;  // of one student to one problem
constexpr std::size_t questions = 100;
constexpr std::size_t students = 5'000;

// Decision boundaries and error rates.
constexpr std::size_t decided_classes = 100;
constexpr std::size_t decided_outcomes = 100'000;  // combinations of discrete values
constexpr std::size_t exact_outcomes = 10'000;     // those × classes, past which the result is a decimal

// Refuses `size` when it is over `limit`. `what` names the things counted, in the plural.
void check(std::uint64_t size, std::uint64_t limit, const Phrase& what);

}  // namespace bayeskit::limits
