#pragma once

#include <optional>
#include <string_view>

#include "classifier/explain/given.hpp"
#include "homework/problems/letters.hpp"
#include "homework/sheet/worksheet.hpp"
#include "table/label_table.hpp"

namespace bayeskit::homework {

struct WrittenDistribution : GivenDistribution {
  // The class's own density or distribution function, as a custom family without parameters.
  std::optional<estimation::CustomFamily> formula{};
  ByName<Label> constants{};  // the formula's, as the question quotes them

  [[nodiscard]] bool is_density() const { return formula || family; }
};

// Naive Bayes from stated probabilities. Without a query, the task is the decision boundary and the error rate.
struct GivenProblem {
  static constexpr std::string_view name = "given";
  std::optional<ByName<Label>> priors{};
  ByName<ByName<WrittenDistribution>> likelihoods{};  // by column, then by class
  std::optional<ByName<ByName<Label>>> loss{};        // by decision, then by true class
  std::optional<NamedCells> query{};
  std::optional<Letters> letters{};  // with these, any figure may be a formula
  Place place = "problem";

  // With nothing but a loss, the task is each class's threshold.
  [[nodiscard]] bool is_loss_alone() const { return loss && !priors && likelihoods.empty() && !query; }
  // Each is empty where the problem gives none.
  [[nodiscard]] Label prior(const Label& label) const;
  [[nodiscard]] Label cost(const Label& decision, const Label& truth) const;
  [[nodiscard]] Label asked(std::string_view column) const;
  [[nodiscard]] const WrittenDistribution& distribution(std::string_view column, const Label& label) const;
};

Worksheet work(const GivenProblem& problem, const Detail& detail);

}  // namespace bayeskit::homework
