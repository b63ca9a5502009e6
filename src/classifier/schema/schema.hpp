#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>

#include "classifier/options.hpp"
#include "classifier/schema/column.hpp"

namespace bayeskit {

struct GivenProbabilities;

// Why inference chose a family that a reader might not expect.
enum class Reason : std::uint8_t { small_integers, identifier, date, empty, missing_words };

struct MatrixShape {
  MatrixFamily family;
  std::size_t width;
};

// What a model knows about its table apart from the statistics: which column is what, and the codes of their values.
struct Schema : ColumnLists {
  std::vector<std::unique_ptr<Column>> columns;  // in the table's order
  std::vector<std::string> target;               // the class column, or one column a class
  bool has_soft_labels = false;
  std::optional<std::string> weight;
  Reading reading;
  Levels labels;  // a class's id is its code − Levels::first

  std::optional<MatrixShape> matrix;  // for a model of fitMatrix
  // Set for a model of given probabilities, whose likelihoods are saved as they were stated.
  std::shared_ptr<const GivenProbabilities> stated;

  double prior_weight = 1;
  bool takes_nearest = true;  // whether a number outside a following column's values counts as the nearest

  struct Decision {
    std::string column;
    Reason reason;
  };
  std::vector<Decision> decisions;

  // Call `arrange` after the last of these four.
  Column& add(std::unique_ptr<Column> column);
  Column& add(const ColumnSpec& spec, const Place& place = "columns");
  // Gives a column another family until the next `roll_back`.
  Column& replace(const Column& column, const ColumnFamily& family);
  // Adds the columns that the matrix's family calls for.
  void add_matrix(MatrixShape shape);
  void arrange();
  [[nodiscard]] bool has_percentages() const { return has_percentages_; }

  // The columns that are read from a table, kind by kind. A block's columns come in this order.
  [[nodiscard]] std::span<Column* const> inputs() const { return factors().first(offset(ColumnKind::joint)); }
  // The inputs, then the joint factors.
  [[nodiscard]] std::span<Column* const> factors() const { return factors_; }
  [[nodiscard]] std::size_t offset(ColumnKind kind) const { return offsets_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] std::size_t position(const Column& column) const { return offset(column.kind) + column.index; }
  [[nodiscard]] const Column* find(std::string_view name) const;

  [[nodiscard]] Weights weights() const;
  [[nodiscard]] bool is_weighted() const;

  // Of every column, ignored ones, the target and the weight included.
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] std::size_t class_count() const { return labels.end() - Levels::first; }
  [[nodiscard]] const Label& label(std::size_t id) const { return labels.value(id + Levels::first); }

  // Ends a fit: an inferred column of booleans stays Bernoulli only if the whole table bore the sample out.
  void close_inferred_columns();

  // Keeps, or drops, the classes, values and words met since the last commit.
  void commit();
  void roll_back();

  // What was decided about columns and their spellings.
  void add_notes(Notes& notes) const;

 private:
  std::vector<Column*> factors_;
  std::array<std::size_t, static_cast<std::size_t>(ColumnKind::ignored) + 1> offsets_{};
  bool has_percentages_ = false;
  std::vector<std::pair<std::size_t, std::unique_ptr<Column>>> replaced_;  // by place in `columns`
};

// For a pass that must leave no trace: drops whatever the schema has met when it goes out of scope.
class ReadOnly {
 public:
  explicit ReadOnly(Schema& schema) : schema_(schema) {}
  ReadOnly(const ReadOnly&) = delete;
  ReadOnly& operator=(const ReadOnly&) = delete;
  ~ReadOnly() { schema_.roll_back(); }

 private:
  Schema& schema_;
};

// The schema for `fit`: families from `options.columns`, and the rest inferred from the table.
Schema plan_schema(Table& table, const FitOptions& options, bool needs_labels = true);
// The schema for `fitMatrix`. The table's named columns are the labels, and perhaps "weights".
Schema plan_matrix_schema(const Table& table, const MatrixOptions& options);

}  // namespace bayeskit
