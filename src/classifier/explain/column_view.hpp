#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "classifier/explain/explanation.hpp"
#include "classifier/score/predictor.hpp"

namespace bayeskit {

// The two likeliest classes, and how far the first is ahead.
struct Lead {
  std::size_t best = 0;
  std::size_t rival = 0;
  double log_odds = 0;
};
// Of two or more classes' log scores.
Lead lead_of(std::span<const double> logs);
// Two impossibilities cancel, where subtracting their logarithms would give NaN.
inline double log_odds(double log_for, double log_against) {
  return log_for == log_against ? 0 : log_for - log_against;
}

// One factor of a predictor, as people see it: in exact numbers, with what they were counted from.
class ColumnView {
 public:
  ColumnView(const Predictor& predictor, const Column& described)
      : column(described), basis(predictor.basis()), weight(basis.weight(basis.schema.position(column))) {}
  ColumnView(const ColumnView&) = delete;
  ColumnView& operator=(const ColumnView&) = delete;
  virtual ~ColumnView() = default;

  // The factors for the batch's first row.
  virtual std::vector<FactorsByClass> explain(const Batch& batch, Notes& notes) const = 0;
  // It lists at most `most_rows` values, and of words the commonest.
  [[nodiscard]] virtual FittedColumn table(std::size_t most_rows) const = 0;
  // Calls visit(value, the lead that it gives) for the values that may tell classes apart.
  using LevelVisitor = std::function<void(const Label&, const Lead&)>;
  virtual void for_each_level(const LevelVisitor& visit) const;
  // Says what had to be decided to get its parameters.
  virtual void add_notes(Notes& /*notes*/) const {}

  // For one class: the free parameters, and the logarithm of the number of values, or 0 where they are countless.
  struct Size {
    double parameters;
    double log_values;
  };
  [[nodiscard]] virtual Size size() const = 0;

  const Column& column;
  const Basis& basis;
  const double weight;

 protected:
  [[nodiscard]] std::size_t classes() const { return basis.classes.size(); }
  [[nodiscard]] Factor factor(const Label& level, const Quantity& value) const;
  // A count among K values, smoothed as the settings say.
  [[nodiscard]] Counts counts_of(double count, double total, double levels) const;
  [[nodiscard]] Factor counted(const Label& level, const Counts& counts) const;
};

using View = std::unique_ptr<const ColumnView>;
View view_of(const Predictor& predictor, const NumericColumn& column);
View view_of(const Predictor& predictor, const CategoricalColumn& column);
View view_of(const Predictor& predictor, const WordColumn& column);
View view_of(const Predictor& predictor, const GivenColumn& column);
View view_of(const Predictor& predictor, const JointColumn& column);

// Of every factor, in the table's order. There are none until the model has a class.
std::vector<View> views_of(const Predictor& predictor);

FactorsByClass priors_of(const Predictor& predictor);
// What had to be decided to get the parameters.
Notes notes_of(const Predictor& predictor);

}  // namespace bayeskit
