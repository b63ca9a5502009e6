#pragma once

#include "distributions/density.hpp"

namespace bayeskit {

// What a probability was counted from: (count + pseudo_count) / (total + pseudo_count × levels).
struct Counts {
  Quantity count;
  Quantity total;
  Quantity pseudo_count;
  Quantity levels;  // K
};

// What a density was worked out from.
struct Curve {
  const Density* density = nullptr;
  Parameters<Quantity> parameters;
  std::optional<Summary<Quantity>> sample;  // none where the parameters were given
  bool is_kernel = false;  // a sum of these densities, one at each value. Its one parameter is their bandwidth
};

// One factor of one class's score. The prior is one too, with no column.
struct Factor {
  std::string column;
  std::vector<std::string> columns;  // of a joint factor
  std::string_view family;
  Label level;  // the query's value, word or bin; missing for all the words that a document lacks, taken together
  Quantity value;
  double log = 0;  // right even where `value` underflows

  std::optional<Counts> counts;
  std::optional<Curve> curve;

  bool is_word = false;  // or the absence of words
  // For a word, value = base ^ power, and `counts` are those of the base. The complement model's power is negative.
  std::optional<Quantity> base;
  Quantity power = 1;
  bool is_absent = false;  // the Bernoulli factor for lacking the word: its count is of the documents that lack it

  double weight = 1;  // the score raises the factor to this power
};

struct Column;
Factor factor_of(const Column& column, const Label& level, const Quantity& value);

using FactorsByClass = std::vector<Factor>;

struct ClassWorking {
  Label label;
  Factor prior;
  std::vector<Factor> factors;  // the same columns and levels for every class, in the table's order
  Quantity score;
  double log_score = 0;
  std::optional<Quantity> posterior;  // none when every score is zero
};

struct Risk {
  Label decision;
  Quantity risk;
};

struct Explanation {
  std::vector<ClassWorking> classes;  // sorted by label
  std::vector<std::size_t> best;      // positions in `classes`
  Quantity evidence;
  double log_evidence = 0;
  std::vector<Risk> risks;             // empty without a loss
  std::vector<std::size_t> decisions;  // positions in `risks` of the least
  Notes notes;
};

// A column's fitted table: rows[level][class]. A density has one row, whose factors hold only their curves.
struct FittedColumn {
  std::string name;
  std::string_view family;
  std::size_t levels = 0;  // listed or not; 0 for a density
  std::vector<FactorsByClass> rows;
};

}  // namespace bayeskit
