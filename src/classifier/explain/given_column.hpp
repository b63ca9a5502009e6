#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "classifier/explain/explanation.hpp"
#include "classifier/explain/given.hpp"
#include "classifier/score/scorer.hpp"

namespace bayeskit {

// A column whose distributions an exam question states. It needs no statistics, and so is its own scorer.
struct GivenColumn final : Column, Scorer {
  // One class's distribution, in one of three forms.
  struct Distribution {
    std::shared_ptr<const Density> density{};
    Parameters<Quantity> parameters{};

    std::optional<Quantity> constant{};  // the probability or density of whatever the query says

    std::vector<std::optional<Quantity>> by_level{};
    Quantity rest = 1;  // what the listed values leave
  };
  struct Lookup {
    FactorsByClass factors;  // empty for a missing or unseen cell
    bool is_unseen = false;
    bool is_implied = false;
  };

  // Checks the column at this position. `classes` are sorted.
  GivenColumn(const Likelihoods& likelihoods, std::size_t position, std::vector<std::string> classes);

  void enlist(ColumnLists& lists) override;
  void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const override;
  void survey(const Batch& batch, Survey& survey) const override;
  void for_each_unseen(const Batch& batch, const CellVisitor& visit) const override;

  [[nodiscard]] Lookup look_up(const Batch& batch, std::size_t row) const;

  std::vector<std::string> classes;
  Dictionary keys;
  std::vector<Label> levels;  // listed for any class
  std::vector<Distribution> by_class;

 private:
  Distribution read_table(const ByName<Label>& probabilities, const Place& place);
};

}  // namespace bayeskit
