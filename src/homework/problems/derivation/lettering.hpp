#pragma once

#include <optional>
#include <string>
#include <string_view>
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

  // With 2, which suits every option, for each letter.
  [[nodiscard]] WrittenOptions as_written() const;
  [[nodiscard]] algebra::Values numbers_for(const TrialPlan& plan) const;
  [[nodiscard]] estimation::EstimateOptions options_with(const algebra::Values& numbers) const;

 private:
  Letter& declare(const std::string& name, const Place& place);
  void take_text(const std::string& option, std::string_view text);

  FormulaProblem problem_;
  LetteredOptions options_;
  bool may_use_n_;
  std::vector<Letter> letters_;
  std::size_t declared_ = 0;       // how many of the first are in the problem's `letters`
  ByName<algebra::Expr> written_;  // by option
};

// The problem's options, with x for the question's own variable in a custom family's formulas.
estimation::EstimateOptions options_in_x(const FormulaProblem& problem, estimation::EstimateOptions options,
                                         std::vector<std::string> letters);

}  // namespace bayeskit::homework
