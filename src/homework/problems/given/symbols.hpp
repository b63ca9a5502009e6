#pragma once

#include "evaluation/decisions/rule.hpp"
#include "formula/statement.hpp"
#include "homework/problems/given/problem.hpp"

namespace bayeskit::homework {

std::vector<std::string> names_of(const algebra::Values& letters);

// A model as expressions: in the question's letters wherever it has any, and otherwise in its numbers.
struct ModelSymbols {
  using Pieces = std::vector<algebra::Statement::Piece>;

  // `stated` is the problem as it was written, and the model was made from it with the letters at these `values`. A
  // fitted model has neither.
  ModelSymbols(const decisions::Question& question, const GivenProblem& stated, algebra::Values values);

  algebra::Values letters;
  algebra::Exprs priors;
  std::vector<algebra::Exprs> costs;           // by decision, then by class
  std::vector<std::vector<Pieces>> densities;  // by column, then by class. None where a class has no formula

  // A figure of the problem that holds letters, or else this number.
  [[nodiscard]] algebra::Expr read(const Label& figure, const Quantity& number) const;
  // The formula that a density has near x, with no absolute values left in it.
  [[nodiscard]] algebra::Expr formula_near(const Pieces& pieces, double x) const;

  // What a class's density is multiplied by, in the difference between two decisions' risks.
  struct Side {
    std::size_t label;
    algebra::Expr weight;  // positive
  };
  // The two classes that are weighed against each other, or nothing if more take part.
  [[nodiscard]] std::optional<std::array<Side, 2>> balance(std::size_t one, std::size_t other) const;
};

}  // namespace bayeskit::homework
