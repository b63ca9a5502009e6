#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "homework/marking/trial.hpp"

// A problem in letters is marked on seeded samples: a formula is right if it agrees with the solver on them all.
namespace bayeskit::homework {

// A trial with a number for each letter.
struct LetteredTrial : Trial {
  [[nodiscard]] double evaluate(const Formula& formula) const { return formula(variables, {values}); }

  std::vector<double> variables{};
  Text description{};
};

class Trials {
 public:
  static constexpr std::size_t count = ordinary_trials;

  explicit Trials(const Input& problem);

  // An ordinary one. Each is made when first needed, so that a wrong answer costs one.
  const LetteredTrial& operator[](std::size_t index);
  [[nodiscard]] const Value& options() const { return options_; }  // as given, letters and all
  [[nodiscard]] const Notation& notation() const { return notation_; }
  [[nodiscard]] Text explain_notation() const;

  // The first sample on which the formula is wrong. With `strictly`, an estimate at an end of the range counts too.
  const LetteredTrial* refute(const Formula& formula, const Target& target, bool strictly = false);
  bool exists(const Target& target);

 private:
  void declare(const std::string& letter, const Input& place);
  [[nodiscard]] bool is_location(const std::string& letter) const;
  Value substitute(const Input& given, std::span<const double> numbers);
  Value options_with(std::span<const double> numbers);
  const LetteredTrial* find(const TrialPlan& plan);
  LetteredTrial make(const TrialPlan& plan);
  void add_statistics(LetteredTrial& trial);

  std::string path_;
  Value options_;
  std::vector<std::string> constants_;  // the letters in a custom family's formulas
  std::vector<std::string> letters_;    // all of the problem's own
  Notation notation_{.sample = true, .answer = true};
  std::vector<TrialPlan> plans_;
  std::map<TrialPlan, std::optional<LetteredTrial>> trials_;
};

// A formula that is right on every trial, from among the forms that estimators usually take.
std::optional<std::string> find_closed_form(Trials& trials, const Target& target);

}  // namespace bayeskit::homework
