#pragma once

#include <array>

#include "classifier/schema/column.hpp"

namespace bayeskit {

// Why inference chose a family that a reader might not expect.
enum class Reason : std::uint8_t { small_integers, identifier, date, empty, missing_words };

// What a model knows about its table apart from the statistics: which column is what, and the codes of their values.
struct Schema {
  std::vector<Column> columns;      // in the table's order
  std::vector<std::string> target;  // the class column, or one column a class
  bool has_soft_labels = false;
  std::optional<std::string> weight;
  Reading reading;
  Levels labels;  // a class's id is its code − Levels::first

  std::size_t matrix_width = 0;  // set for fitMatrix
  Value given;                   // set for a model of given probabilities: its `likelihoods`

  bool takes_nearest = true;  // whether a number outside a following column's values counts as the nearest

  struct Decision {
    std::string column;
    Reason reason;
  };
  std::vector<Decision> decisions;

  // Call once `columns` is complete.
  void arrange();
  // Swaps one of `columns` for another until the next `roll_back`. Call `arrange` afterwards.
  void replace(Column& column, Column replacement);
  [[nodiscard]] bool has_percentages() const { return has_percentages_; }

  // The used columns, group by group. A block's columns come in this order.
  [[nodiscard]] std::span<Column* const> inputs() const { return inputs_; }
  [[nodiscard]] std::span<Column* const> inputs(Group group) const;
  [[nodiscard]] std::size_t offset(Group group) const { return offsets_[static_cast<std::size_t>(group)]; }

  // Of every column, ignored ones, the target and the weight included.
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] std::size_t class_count() const { return labels.end() - Levels::first; }
  [[nodiscard]] const Value& label(std::size_t id) const { return labels.value(id + Levels::first); }

  // Ends a fit: an inferred column of booleans stays Bernoulli only if the whole table bore the sample out.
  void close_inferred_columns();

  // Keeps, or drops, the classes, values and words met since the last commit.
  void commit();
  void roll_back();

  // What was decided about columns and their spellings.
  void add_notes(Notes& notes) const;

 private:
  std::vector<Column*> inputs_;
  std::array<std::size_t, used_groups + 1> offsets_{};
  bool has_percentages_ = false;
  std::vector<std::pair<Column*, Column>> replaced_;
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
Schema plan_schema(Table& table, const Input& options, bool needs_labels = true);
// The schema for `fitMatrix`. The table's named columns are the labels, and perhaps "weights".
Schema plan_matrix_schema(const Table& table, const Input& options);
// The schema for given probabilities, without its classes.
Schema given_schema(const Input& likelihoods);
void add_matrix_columns(Schema& schema, const Input& family);

}  // namespace bayeskit
