#pragma once

#include <map>

#include "homework/problems/given/symbols.hpp"
#include "homework/sheet/worksheet.hpp"

// The parts of a problem of given probabilities.
namespace bayeskit::homework {

// The problem worked in numbers, with what is needed to say the same in letters.
struct GivenWork {
  Worksheet sheet;
  std::optional<ModelSymbols> symbols{};
  std::map<Index, algebra::Expr> formulas{};  // of boundaries, error rates and thresholds
  bool asks_for_errors = false;
};

// These three take a value for each of the problem's letters, if it has any.
GivenProbabilities probabilities_of(const GivenProblem& problem, const algebra::Values& letters);
std::optional<NamedCells> query_of(const GivenProblem& problem, const algebra::Values& letters);
GivenWork work_in_numbers(const GivenProblem& problem, const algebra::Values& letters, const Detail& detail);
Worksheet work_in_letters(const GivenProblem& problem, const Detail& detail);

// Boundaries and error rates. Says whether the model has any: one of probabilities left unstated does not.
bool add_decision_steps(GivenWork& work, const decisions::Question& question, const Detail& detail);
// For two classes: the posterior above which each is chosen.
void add_thresholds(GivenWork& work, const decisions::Rule& rule);
// For two classes and several continuous columns: the boundary as an equation. Says whether there is one.
bool add_joint_boundary(Worksheet& sheet, const decisions::Question& question, const ModelSymbols& symbols,
                        const Detail& detail);

// The question's own figures, a row for each column.
void describe_given(Worksheet& sheet, const GivenProblem& problem, bool asks_for_errors);

}  // namespace bayeskit::homework
