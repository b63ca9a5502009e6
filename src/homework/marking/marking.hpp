#pragma once

#include "homework/marking/rule_sets.hpp"

namespace bayeskit::homework {

// Rules under which a figure is right, outright or once figures are rounded on the way.
struct Fit {
  Convention convention;
  bool is_rounded = false;
};

// A problem, ready to mark any number of students. A student follows one set of conventions, so each is marked under
// the set that best explains all of their answers.
class Marker {
 public:
  // `addresses` are the steps that will be answered, where the solution may not list them.
  Marker(const Problem& problem, std::span<const Address> addresses, bool with_prose = false);
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;
  ~Marker() = default;

  [[nodiscard]] const Worksheet& sheet() const { return sheet_; }
  // One student's answers, in any order. The second answers to steps are a second attempt, and so on.
  std::vector<Mark> mark(std::span<const Answer> answers);
  // Those nearest to the problem's own come first.
  std::vector<Fit> find_conventions(const Answer& answer);

 private:
  struct Candidate;
  std::vector<Mark> mark_attempt(std::span<const Answer> answers);
  std::vector<Candidate> best_scoring(std::span<const Answer> answers, const Script& own);
  std::vector<Mark> marks_under(const Candidate& candidate, const Script& own);
  void name_other_rules(Mark& mark, const RuleSet& followed, const Script::Entry& own);
  [[nodiscard]] bool is_relevant(const RuleSet& rules, Index step) const;

  std::deque<RuleSet> rule_sets_;
  const Worksheet& sheet_;
};

}  // namespace bayeskit::homework
