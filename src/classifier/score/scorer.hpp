#pragma once

#include <algorithm>
#include <functional>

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
  Weights weights;

  [[nodiscard]] const Label& label(std::size_t position) const { return schema.label(classes[position]); }
  // classes.size() for a class without rows.
  [[nodiscard]] std::size_t position_of(std::size_t id) const {
    return static_cast<std::size_t>(std::ranges::find(classes, id) - classes.begin());
  }
  [[nodiscard]] double weight(std::size_t factor) const {
    return weights.factors.empty() ? 1 : weights.factors[factor];
  }
};

// What the rows of a batch hold that the model does or does not know.
struct Survey {
  struct Stranger {
    std::size_t row;
    const Column* column;
    Label value;
  };
  std::vector<std::uint8_t> is_known;  // by row: whether any cell of it is
  std::vector<Stranger> unseen;
};

// The parameters of some neighbouring factors of the schema, which it numbers from 0.
class Scorer {
 public:
  Scorer(std::size_t offset, std::size_t width) : offset(offset), width(width) {}
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  // Adds the logarithms of factors `first` up to `end` to each row of scores.
  virtual void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const = 0;
  virtual void survey(const Batch& /*batch*/, Survey& /*survey*/) const {}
  // Calls visit(row, input) for each cell whose value no training row had. Numbers and documents are never that.
  using CellVisitor = std::function<void(std::size_t, std::size_t)>;
  virtual void for_each_unseen(const Batch& /*batch*/, const CellVisitor& /*visit*/) const {}

  const std::size_t offset;  // in Schema::factors
  const std::size_t width;
};

// A smoothed share. With nothing counted and nothing added, every value is as likely as any other.
template <Number N>
N smoothed(const N& count, const N& total, const N& pseudo_count, const N& levels) {
  return total == 0 && pseudo_count == 0 ? 1 / levels : Categorical::probability(count, total, pseudo_count, levels);
}

// The logarithm of a power. A weight of 0 leaves out even a factor of zero.
inline double weighted(double weight, double log) { return weight == 0 ? 0 : weight * log; }

}  // namespace bayeskit
