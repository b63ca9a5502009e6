#include "homework/calls.hpp"

#include "homework/marking/marking.hpp"
#include "homework/render/feedback.hpp"
#include "homework/render/solution.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {

Solution solve(const Problem& problem, bool with_tables) {
  return solution_of(problem.worked({.prose = true, .tables = with_tables, .lists_tables = true}));
}

Marks check(const Problem& problem, std::span<const TypedAnswer> answers) {
  limits::check(answers.size(), limits::answers, {"answers", "答案"});
  std::vector<Address> addresses;
  for (const TypedAnswer& answer : answers) addresses.push_back(answer.address);
  Marker marker(problem, addresses);
  std::vector<Answer> placed;
  for (const TypedAnswer& answer : answers) placed.push_back({answer.address.require(marker.sheet()), answer.text});
  Marks result{.out_of = answers.size(), .notes = marker.sheet().doubts};
  for (const Mark& mark : marker.mark(placed)) result.score += result.marks.emplace_back(feedback_of(mark)).score;
  return result;
}

Hints hints(const Problem& problem, const Address& step) {
  const Worksheet sheet = problem.worked_for({&step, 1}, {.prose = true});
  return hints_of(sheet, sheet.steps[step.require(sheet)]);
}

std::vector<ConventionMatch> find_conventions(const Problem& problem, const TypedAnswer& answer) {
  Marker marker(problem, {&answer.address, 1});
  std::vector<ConventionMatch> matches;
  for (const Fit& fit : marker.find_conventions({answer.address.require(marker.sheet()), answer.text}))
    matches.push_back(convention_match(fit.convention, fit.is_rounded));
  return matches;
}

}  // namespace bayeskit::homework
