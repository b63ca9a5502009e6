#pragma once

#include <array>

#include "estimation/estimation.hpp"
#include "formula/formula.hpp"
#include "homework/worksheet.hpp"

// A problem in letters is marked on seeded samples: a formula is right if it agrees with the solver on them all.
namespace bayeskit::homework {

enum class Method : std::uint8_t { mle, moments, map, posterior_mean, unbiased };

// One estimate that the student is asked for.
struct Target {
  Method method;
  std::size_t parameter;
};

// One sample, with a number for each letter.
class Trial {
 public:
  struct Solution {
    Quantity value;
    estimation::Interval accepted;  // wider than a point where the maximum is not unique
    bool is_clipped = false;        // by an end of the parameter's range

    [[nodiscard]] bool accepts(double number) const;
  };

  [[nodiscard]] std::optional<Solution> solve(const Target& target) const;
  [[nodiscard]] double evaluate(const Formula& formula) const { return formula(variables, {values}); }

  estimation::Estimation estimation;
  std::vector<double> values{};
  std::vector<double> variables{};
  Text description{};
  mutable std::array<std::optional<estimation::Estimates>, 5> solved{};  // by method
};

class Trials {
 public:
  static constexpr std::size_t count = 8;

  explicit Trials(const Input& problem);

  // Each is made when first needed, so that a wrong answer costs one.
  const Trial& operator[](std::size_t index);
  [[nodiscard]] const Value& options() const { return options_; }  // as given, letters and all
  [[nodiscard]] const Notation& notation() const { return notation_; }
  [[nodiscard]] Text explain_notation() const;

  // The first sample on which the formula is wrong. With `strictly`, an estimate at an end of the range counts too.
  const Trial* refute(const Formula& formula, const Target& target, bool strictly = false);
  bool exists(const Target& target);

 private:
  void declare(const std::string& letter, const Input& place);
  Value substitute(const Input& given, std::span<const double> numbers);
  Value options_with(std::span<const double> numbers);
  Trial make(std::size_t index);
  void add_statistics(Trial& trial);

  std::string path_;
  Value options_;
  std::vector<std::string> constants_;  // the letters in a custom family's formulas
  std::vector<std::string> letters_;    // all of the problem's own
  Notation notation_{.sample = true, .answer = true};
  std::vector<Trial> trials_;  // never reallocated, so references to them last
  Random random_{1};
};

// A formula that is right on every trial, from among the forms that estimators usually take.
std::optional<std::string> find_closed_form(Trials& trials, const Target& target);

}  // namespace bayeskit::homework
