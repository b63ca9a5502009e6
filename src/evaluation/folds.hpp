#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "classifier/model.hpp"
#include "evaluation/stored_rows.hpp"

namespace bayeskit::evaluation {

// All that makes a model from rows, and nothing that it has learnt from them.
struct Specification {
  Schema& schema;
  Settings settings;
  Weights weights;
};
// Refuses a model of given probabilities. A value that only held-out rows have is never an error.
Specification specification_of(Model& model);

constexpr std::size_t most_folds = 1000;
enum class LeaveOut : std::uint8_t { one };

struct FoldOptions {
  // How many stratified folds, or each row's fold.
  std::variant<Whole<2, most_folds>, LeaveOut, std::vector<double>> folds = Whole<2, most_folds>(5);
  std::uint32_t seed = 0;

  [[nodiscard]] bool leaves_one_out() const { return std::holds_alternative<LeaveOut>(folds); }
};

// The labelled rows of a table, encoded and dealt into folds. For leave-one-out they are all in one.
// The schema learns every class and value of the table, and is back as it was once this is gone.
class Folds {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  // Of more than `most_rows`, stratified folds keep a sample of about so many.
  Folds(Schema& layout, Table& table, const FoldOptions& options, std::size_t most_rows = SIZE_MAX);

  const Schema& schema;
  bool leaves_one_out;
  std::vector<StoredRows> rows;
  std::vector<std::uint32_t> classes;      // the ids in the data, sorted by label
  std::vector<std::uint32_t> position_of;  // in `classes`, by id
  std::vector<std::uint32_t> truth;        // each table row's class id, or `none`. For a soft label, its heaviest
  std::size_t labelled = 0;

 private:
  void read_truth(Schema& layout, Table& table);
  void sort_classes();
  [[nodiscard]] std::vector<std::uint32_t> stratified(std::size_t count, std::uint32_t seed) const;
  [[nodiscard]] std::vector<std::uint32_t> as_given(const std::vector<double>& numbers) const;

  ReadOnly unchanged_;
};

}  // namespace bayeskit::evaluation
