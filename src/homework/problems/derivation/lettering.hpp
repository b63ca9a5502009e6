#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formula/values.hpp"
#include "homework/problems/derivation/problem.hpp"
#include "homework/problems/derivation/trial.hpp"

namespace bayeskit::homework {

// A problem's options, with a number tried for each of the question's own letters.
class Lettering {
 public:
  struct Letter {
    std::string name;
    std::optional<estimation::Interval> range{};  // where the question gives one
    bool is_constant = false;                     // of a custom family's formulas
    bool is_location = false;                     // a mean or an end, which may be negative
  };

  explicit Lettering(const LettersProblem& problem);

  [[nodiscard]] const std::vector<Letter>& letters() const { return letters_; }
  // What the question has for an option such as "prior.alpha", if that is no number.
  [[nodiscard]] std::optional<algebra::Expr> written_for(const std::string& option) const;

  [[nodiscard]] algebra::Values numbers_for(const TrialPlan& plan) const;
  [[nodiscard]] estimation::EstimateOptions options_with(const algebra::Values& numbers) const;

 private:
  Letter& declare(const std::string& name, const Place& place);
  void find_letters(const Value& option, const std::string& path);
  [[nodiscard]] Value filled(const Value& option, const std::string& path, const algebra::Values& numbers) const;

  Place place_;
  Value options_;
  bool may_use_n_;
  std::string variable_;
  std::vector<Letter> letters_;
  ByName<algebra::Expr> written_;  // by option
};

// The problem's options, with x for the question's own variable in a custom family's formulas.
Value options_in_x(const FormulaProblem& problem, std::vector<std::string> letters);

}  // namespace bayeskit::homework
