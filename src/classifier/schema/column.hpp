#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classifier/schema/spec.hpp"
#include "distributions/density.hpp"
#include "table/levels.hpp"
#include "table/number_reader.hpp"
#include "text/tokeniser.hpp"

// One type for each kind of column: what was declared of it, and the values met in it so far.
namespace bayeskit {

struct ColumnLists;
struct JointColumn;

// Columns of one kind are encoded, counted and scored together.
enum class ColumnKind : std::uint8_t { gaussian, density, categorical, words, given, joint, ignored };

// On its own, a column that the model ignores.
struct Column {
  Column() = default;
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;
  virtual ~Column() = default;

  // Adds itself to the list of its type.
  virtual void enlist(ColumnLists& /*lists*/) {}
  // Keeps, or drops, the values met since the last commit.
  virtual void commit() {}
  virtual void roll_back() {}

  // The declaration that makes this column again.
  [[nodiscard]] ColumnSpec spec() const;

  std::string name;
  std::string_view family;
  ColumnFamily declared = IgnoredSpec{};  // with its defaults filled in
  ColumnKind kind = ColumnKind::ignored;
  std::size_t index = 0;  // among the columns of its kind
  std::size_t place = 0;  // among all the columns
  NumberStyle notation;
  double weight = 1;
  bool follows_data = false;  // inferred from numbers, so its family changes with them: see learn/following.hpp
};

struct NumericColumn final : Column {
  enum class Fit : std::uint8_t { maximum_likelihood, kernel, heavy_tails };

  void enlist(ColumnLists& lists) override;
  [[nodiscard]] bool keeps_values() const {
    return fit == Fit::kernel || density->needs_range || density->needs_partner;
  }
  // Whether the setting `variance` applies to it.
  [[nodiscard]] bool divides_by_choice() const {
    return fit == Fit::maximum_likelihood && density->needs_spread && !keeps_values();
  }

  std::shared_ptr<const Density> density;  // for a kernel column, that of its kernel
  Fit fit = Fit::maximum_likelihood;
  double bandwidth = 0;  // of the kernel, or 0 for the usual rule
};

// A categorical, Bernoulli or binned column.
struct CategoricalColumn final : Column {
  void enlist(ColumnLists& lists) override;
  void commit() override { levels.commit(); }
  void roll_back() override { levels.roll_back(); }

  Levels levels;
  bool is_closed = false;                    // its levels were declared: they always count, and there are no others
  bool holds_codes = false;                  // 0, 1, 2, …, as a matrix's columns mostly do
  std::optional<std::vector<double>> edges;  // between its bins
};

// A column whose cells are counts of words, which an event model scores.
struct WordColumn : Column {
  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual Label word(std::size_t id) const = 0;
  // The id here of a word of a like column.
  virtual std::uint32_t adopt(const WordColumn& other, std::uint32_t id) = 0;

  EventModel model = EventModel::multinomial;
  std::size_t stated_size = 0;  // the K of smoothing, or 0 for the number of words seen
  bool is_closed = false;       // its words are fixed: they always count, and there are no others
  // The factor that counts its whole cells, if it has one. The words then stand in only for a cell that is new.
  const JointColumn* phrases = nullptr;
};

// Text goes through a tokeniser, and its tokens are numbered as they come.
struct TextColumn final : WordColumn {
  void enlist(ColumnLists& lists) override;
  void commit() override { committed = words.size(); }
  void roll_back() override { words.truncate(committed); }
  [[nodiscard]] std::size_t size() const override { return words.size(); }
  [[nodiscard]] Label word(std::size_t id) const override { return words[id]; }
  std::uint32_t adopt(const WordColumn& other, std::uint32_t id) override {
    return words.intern(other.word(id).string);
  }

  Tokeniser tokeniser;
  bool clip_query = true;
  Dictionary words;
  std::size_t committed = 0;
};

// A whole matrix of counts, whose words are its columns.
struct CountsColumn final : WordColumn {
  void enlist(ColumnLists& lists) override;
  [[nodiscard]] std::size_t size() const override { return width; }
  [[nodiscard]] Label word(std::size_t id) const override { return id; }
  std::uint32_t adopt(const WordColumn& /*other*/, std::uint32_t id) override { return id; }

  std::size_t width = 0;
};

// Its values are the combinations of its parts' codes, numbered as they come. A missing cell is a code like any other.
struct JointColumn final : Column {
  static constexpr std::size_t most_parts = 4;
  struct Member {
    const Column* column;
    Levels* levels;  // null for a numeric column, whose codes are Levels::first + its bin
    std::vector<double> cuts;
  };

  void enlist(ColumnLists& lists) override;
  void commit() override;
  void roll_back() override;

  [[nodiscard]] std::size_t end() const { return Levels::first + combinations.size(); }
  // For each part, its value or the number of its bin.
  [[nodiscard]] std::vector<Label> combination(std::size_t code) const;
  // The code of such a list, which is added if it is new. Levels::unknown if the parts cannot have it.
  std::uint32_t declare(const std::vector<Label>& combination, const Reading& reading);

  std::vector<Member> parts;
  Levels phrases;  // the values of a part that is text, which is then the only one
  double smoothing = 1;
  Dictionary combinations;  // each as the bytes of its codes
  std::size_t committed = 0;
};

struct GivenColumn;  // in explain/, which scoring links without
class Scorer;

// The used columns by type, each list in the table's order.
struct ColumnLists {
  std::vector<NumericColumn*> gaussians;  // which are scored with SIMD
  std::vector<NumericColumn*> densities;
  std::vector<CategoricalColumn*> categories;
  std::vector<WordColumn*> words;  // either `texts` or `counts`
  std::vector<TextColumn*> texts;
  CountsColumn* counts = nullptr;
  std::vector<const GivenColumn*> given;
  std::vector<const Scorer*> given_scorers;  // the same columns, which need no statistics to score
  std::vector<JointColumn*> joints;
};

// Gives back the power of a factor or of the prior, or fails if scores could overflow under it.
double as_weight(double power, const Place& place);

// A joint factor finds its parts among `earlier`.
std::unique_ptr<Column> make_column(const ColumnSpec& spec, const Reading& reading, const ColumnLists& earlier,
                                    const Place& place);

// The families that a column which follows the data can have.
enum class NumberFamily : std::uint8_t { bernoulli, categorical, gaussian };
constexpr std::size_t most_integer_categories = 10;
ColumnFamily spec_of(NumberFamily family);

// Whether two columns count the same things, however their options were spelt.
bool count_alike(const Column& one, const Column& other);

constexpr DecimalMark mark_of(DecimalOption option) {
  return option == DecimalOption::comma ? DecimalMark::comma : DecimalMark::point;
}

}  // namespace bayeskit
