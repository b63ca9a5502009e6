#pragma once

#include "classifier/schema/batch.hpp"
#include "table/blank_columns.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {

enum class Purpose : std::uint8_t {
  learn,    // new values and words get codes
  query,    // they are dropped
  inspect,  // a query whose new words are kept, to be named or smoothed
  explain,  // the same, but a new number counts as the nearest value, as it does for `query`
};

constexpr Message number_too_large{"not-finite",
                                   "{value} is too large. Numbers must be finite, and at most 1e100 in size.",
                                   "{value} 过大。数值必须有限，且绝对值不超过 1e100。"};

// A number on a cut belongs to the bin above.
std::uint32_t code_of_bin(double x, const std::vector<double>& cuts);

// Turns blocks of cells into batches. It checks every cell, so counting and scoring cannot fail on one.
class Encoder {
 public:
  // `table` is null for lone queries.
  Encoder(Schema& schema, const Table* table);

  const Batch& encode(const Block& block, Purpose purpose);

 private:
  NumberReader& reader(std::size_t input);
  void encode_inputs(Purpose purpose);
  void encode_numbers(std::span<NumericColumn* const> columns, NumberMatrix& matrix);
  // For a block of numbers that are all categories. Says whether each was among its column's 0, 1, 2, ….
  bool encode_counting_codes();
  void encode_categories(Purpose purpose);
  void encode_whole_numbers(CategoricalColumn& described, Purpose purpose, std::uint32_t* codes, std::size_t stride);
  void encode_text(TextColumn& column, Purpose purpose);
  void encode_joints(Purpose purpose);
  void encode_counts();
  void check_indices() const;
  void make_dense();
  void widen_integers();
  // Whether this is the word's first time in the current document.
  bool is_first(std::uint32_t word);
  [[noreturn]] void reject(std::size_t row, std::size_t input, const Message& problem, Fields details = {}) const;

  Schema& schema_;
  Reading reading_;
  Batch batch_;
  BlankColumns blank_;
  std::vector<NumberReader> readers_;
  std::vector<double> scratch_;
  std::vector<double> dense_;
  std::vector<std::uint32_t> limits_;
  Words words_;
  std::vector<std::uint32_t> last_document_;  // by word
  std::uint32_t document_ = 0;
};

}  // namespace bayeskit
