#pragma once

#include "classifier/schema/cell_sample.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {

// A sample as a reader sees it: which cells are numbers, how they are written, and which are words.
struct Profile {
  // `of_table` is the decimal mark for a column whose own cells prove none. `is_numeric` says that the column was
  // declared to hold numbers.
  Profile(const CellSample& sample, const Reading& reading, DecimalMark of_table, bool is_numeric);

  const CellSample& sample;
  NumberStyle notation;
  std::vector<double> numbers;
  std::vector<std::string_view> words;  // the text cells that are not numbers
  Dictionary distinct_words;
  bool has_leading_zeros = false;
  bool has_missing_words = false;  // such as "unknown" among numbers. They are not in `words`.
  std::string doubtful_number;     // such as 1.200 beside 950, where nothing shows what the point is

 private:
  void sort_cells(std::span<const std::string_view> cells, const Reading& reading, DecimalMark of_table);
  void weigh_marks(std::span<const std::string_view> cells, const Reading& reading);
};

// The decimal mark that a table's columns of numbers agree on, if they show one.
DecimalMark shared_decimal_mark(std::span<const CellSample> samples);

// Whether case is what tells the values apart, as in the genotypes AA, Aa and aa.
bool case_matters(const CellSample& sample);

}  // namespace bayeskit
