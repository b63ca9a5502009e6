#pragma once

#include "classifier/learn/count_table.hpp"
#include "classifier/learn/few_values.hpp"
#include "classifier/learn/numeric_statistics.hpp"

namespace bayeskit {

struct WordCounts {
  CountTable counts;
  CountTable missing;  // cells of a Bernoulli matrix. It stays empty until there is one.
  // The margins are kept up to date, so that learning one document does not cost a pass over the vocabulary.
  std::vector<double> by_word;
  std::vector<double> by_class;
  std::vector<double> documents;  // by class

  void sum_margins();
};

// A model's only state. Classes and values go by their ids in the schema, which every copy shares.
struct Statistics {
  explicit Statistics(const Schema& schema);

  std::vector<double> class_weights;
  double rows = 0;
  double unlabelled_rows = 0;
  // Every weight so far is a whole number of 1/weight_scale, so counts are exact. 0 when that is not so.
  double weight_scale = 1;
  bool has_exact_sums = true;

  NumericStatistics gaussians;
  std::vector<FewValues> few_values;  // by Gaussian column, or none at all. Only one that follows the data is kept.
  NumericStatistics densities;
  std::vector<CountTable> categories;  // by code, so the rows before Levels::first count nothing that matters
  std::vector<WordCounts> words;
  std::vector<CountTable> joints;  // by code too

  // Makes room for every class and value of the schema. It comes before `add`, which then cannot run out of memory.
  void grow(const Schema& schema);
  // Stops keeping exact sums if this many more rows would pass their limit.
  void expect_rows(double count);
  void note_weight(double weight);

  void add(const Batch& batch, const Membership& membership);
  void add(const Statistics& other);
  // Throws when the rows cannot have been among these, or when precision would be lost, and is then left in pieces.
  void subtract(const Statistics& other, const Schema& schema);

  [[nodiscard]] NumericStatistics& numeric(ColumnKind kind) {
    return kind == ColumnKind::gaussian ? gaussians : densities;
  }
  [[nodiscard]] const NumericStatistics& numeric(ColumnKind kind) const {
    return kind == ColumnKind::gaussian ? gaussians : densities;
  }
  // The ids of the classes that have rows. Those of soft labels always count, since each is a column of the label.
  [[nodiscard]] std::vector<std::uint32_t> held_classes(const Schema& schema) const;

  // A count as the exact number that it stands for, where there is one.
  [[nodiscard]] Quantity exact_amount(double count) const;
};

// The loops of `Statistics::add`.
void count_classes(Statistics& statistics, const Membership& membership);
void count_categories(std::span<CountTable> tables, const std::uint32_t* codes, const Membership& membership);
void count_words(WordCounts& words, const Documents& documents, const Membership& membership, double sign = 1);

}  // namespace bayeskit
