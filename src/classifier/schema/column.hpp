#pragma once

#include <memory>

#include "distributions/density.hpp"
#include "table/levels.hpp"
#include "table/number_reader.hpp"
#include "text/tokeniser.hpp"

namespace bayeskit {

// Columns of one group are encoded, counted and scored together.
enum class Group : std::uint8_t { gaussian, density, categorical, words, given, ignored };
constexpr std::size_t used_groups = 5;

enum class WordModel : std::uint8_t { multinomial, bernoulli, binary, complement };

// How a text column, or a whole matrix of counts, is read as words.
struct Vocabulary {
  WordModel model = WordModel::multinomial;
  bool clip_query = true;
  std::size_t stated_size = 0;   // the `vocabularySize` option
  std::size_t matrix_width = 0;  // a matrix's words are its columns, and are never unseen
  Tokeniser tokeniser;
  Dictionary words;
  std::size_t committed = 0;

  [[nodiscard]] std::size_t size() const { return matrix_width > 0 ? matrix_width : words.size(); }
  [[nodiscard]] Value word(std::size_t id) const { return matrix_width > 0 ? Value(id) : Value(words[id]); }
};

// A column's family, and the values met in it so far.
struct Column {
  // From a family's name or `{ family, ... }`. `matrix_width` makes a text column stand for a matrix of counts.
  Column(std::string_view name, const Input& given, const Reading& reading, std::size_t matrix_width = 0);
  // A column whose probabilities are given.
  explicit Column(std::string_view name);

  std::string name;
  Value options;  // `{ family, ... }` with the defaults filled in, so that equal columns compare equal
  std::string_view family;
  Group group = Group::ignored;
  NumberStyle notation;
  bool follows_data = false;  // inferred from numbers, so its family changes with them: see statistics/following.hpp

  std::shared_ptr<const Density> density;  // for a kernel column, that of its kernel
  bool is_kernel = false;
  double bandwidth = 0;

  std::unique_ptr<Levels> levels;
  bool is_closed = false;  // its levels were declared: they always count, and there are no others
  bool is_binned = false;
  std::vector<double> edges;

  std::unique_ptr<Vocabulary> vocabulary;

  [[nodiscard]] bool keeps_values() const { return is_kernel || density->needs_range; }
};

// The families that a column which follows the data can have.
enum class NumberFamily : std::uint8_t { bernoulli, categorical, gaussian };
constexpr std::size_t most_integer_categories = 10;
Column following_column(std::string_view name, NumberFamily family, const NumberStyle& notation);

// Whether two columns count the same things, however their options were spelt.
bool count_alike(const Column& one, const Column& other);

// { name, family, ... }
Value to_value(const Column& column);

}  // namespace bayeskit
