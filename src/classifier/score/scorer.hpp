#pragma once

#include <algorithm>
#include <functional>

#include "classifier/explanation.hpp"
#include "classifier/learn/statistics.hpp"
#include "classifier/settings.hpp"
#include "distributions/categorical.hpp"

namespace bayeskit {

// What parameters are derived from. Scorers go by a class's position in `classes`.
struct Basis {
  const Schema& schema;
  const Statistics& statistics;
  const Settings& settings;
  std::vector<std::uint32_t> classes;  // the ids of those that have rows, sorted by label
  std::size_t stride;                  // of a row of scores
  std::span<const double> weights;     // calibration's power for each input, or empty

  [[nodiscard]] const Value& label(std::size_t position) const { return schema.label(classes[position]); }
  // classes.size() for a class without rows.
  [[nodiscard]] std::size_t position_of(std::size_t id) const {
    return static_cast<std::size_t>(std::ranges::find(classes, id) - classes.begin());
  }
  [[nodiscard]] double weight(std::size_t input) const { return weights.empty() ? 1 : weights[input]; }
};

// What the rows of a batch hold that the model does or does not know.
struct Survey {
  struct Stranger {
    std::size_t row;
    const Column* column;
    Value value;
  };
  std::vector<std::uint8_t> is_known;  // by row: whether any cell of it is
  std::vector<Stranger> unseen;
};

// Log factors for telling values apart: logs[level × classes + class].
struct LogTable {
  std::vector<Value> levels;
  std::vector<double> logs;
};

// The parameters of some neighbouring inputs, which it numbers from 0.
class Scorer {
 public:
  Scorer(const Basis& basis, std::size_t offset, std::size_t width) : offset(offset), width(width), basis_(basis) {}
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  // Adds the log factors of columns `first` up to `end` to each row of scores.
  virtual void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const = 0;
  virtual void survey(const Batch& batch, Survey& survey) const = 0;
  // Calls visit(row, input) for each cell whose value no training row had. Numbers and documents are never that.
  using CellVisitor = std::function<void(std::size_t, std::size_t)>;
  virtual void for_each_unseen(const Batch& /*batch*/, const CellVisitor& /*visit*/) const {}

  // The factors of one column of the batch's first row, as [factor][class].
  [[nodiscard]] virtual std::vector<std::vector<Factor>> explain(const Batch& batch, std::size_t column,
                                                                 Notes& notes) const = 0;
  [[nodiscard]] virtual FittedColumn table(std::size_t column, std::size_t most_rows) const = 0;
  [[nodiscard]] virtual LogTable log_table(std::size_t column) const;

  // For one class: the free parameters, and the logarithm of the number of values, or 0 where they are countless.
  struct Size {
    double parameters;
    double log_values;
  };
  [[nodiscard]] virtual Size size(std::size_t column) const = 0;

  [[nodiscard]] const Column& column(std::size_t position) const { return *basis_.schema.inputs()[offset + position]; }

  const std::size_t offset;  // among the schema's inputs
  const std::size_t width;
  Notes notes;  // on what had to be decided to get parameters

 protected:
  [[nodiscard]] const Basis& basis() const { return basis_; }
  [[nodiscard]] std::size_t classes() const { return basis_.classes.size(); }
  [[nodiscard]] Factor factor(std::size_t position, const Value& level, const Quantity& value) const;
  // The factor of a smoothed count among K values.
  [[nodiscard]] Factor counted(std::size_t position, const Value& level, double count, double total,
                               double levels) const;

 private:
  const Basis& basis_;
};

// A smoothed share. With nothing counted and nothing added, every value is as likely as any other.
template <Number N>
N smoothed(const N& count, const N& total, const N& pseudo_count, const N& levels) {
  return total == 0 && pseudo_count == 0 ? 1 / levels : Categorical::probability(count, total, pseudo_count, levels);
}

// Says that a class has no values in a column, so that they are taken as equally likely.
Note no_values_note(const Column& column, const Value& label);

}  // namespace bayeskit
