#pragma once

#include "classifier/explain/explanation.hpp"
#include "homework/problems/classify_steps.hpp"

namespace bayeskit::homework {

extern const StepKind likelihood_step;

// One value, word or density of one column, in every class.
using FactorRow = std::vector<const Factor*>;

// The first of Naive Bayes's three stages: the steps that estimate. Classes go by their position in the model.
struct FactorSteps {
  Worksheet& sheet;
  const std::shared_ptr<Model>& model;
  const Detail& detail;
  const TableRows* rows;

  [[nodiscard]] Label label(std::size_t c) const { return model->predictor().basis().label(c); }

  [[nodiscard]] Index add_prior(std::size_t c) const;
  // P(value | class). For a word it is the probability of one occurrence, or of its presence.
  // `unknown_words` is how many the query has that the vocabulary lacks.
  [[nodiscard]] Index add_cell(const FactorRow& row, std::size_t c, std::size_t unknown_words = 0) const;
  // A density's parameters, and as a calculation its value at the factor's level.
  [[nodiscard]] Calculation add_parameters(const Factor& factor, std::size_t c) const;
  [[nodiscard]] Index add_density(const Factor& factor, std::size_t c) const;

 private:
  void add_count_slips(Step& step, const FactorRow& row, std::size_t c, std::size_t unknown_words) const;
  void describe_cell(Step& step, const Factor& factor, std::size_t c) const;
  void describe_parameter(Step& step, const Factor& factor, std::size_t c) const;
};

}  // namespace bayeskit::homework
