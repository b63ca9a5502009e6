#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "estimation/estimation.hpp"
#include "homework/problems/estimate_problem.hpp"
#include "homework/problems/letters.hpp"
#include "homework/sheet/worksheet.hpp"

// The two kinds of problem whose answers are formulas. docs/derivations.md describes each field.
namespace bayeskit::homework {

// A step about one estimator, or about a function of the parameter.
struct StepAbout {
  std::string step;
  std::optional<std::string> of{};
};

struct FormulaProblem {
  std::string variable = "x";
  ByName<std::string> counts{};
  std::vector<std::variant<std::string, StepAbout>> ask{};
  Place place = "problem";
};

struct DerivationProblem : FormulaProblem {
  static constexpr std::string_view name = "derivation";
  estimation::Data data{};
  WrittenOptions options{};
};

// The options of `estimate`, where a text may be a letter or its square.
struct LetteredOptions {
  ByName<std::string> texts{};  // as in WrittenOptions
  // The options, given a number for each text that has a letter.
  std::function<estimation::EstimateOptions(const ByName<double>&)> with_numbers{};
};

struct LettersProblem : FormulaProblem {
  static constexpr std::string_view name = "letters";
  LetteredOptions options{};
  Letters letters{};
  std::optional<Whole<1, 1000>> n{};
  ByName<std::variant<std::string, ByName<std::string>>> answers{};
};

Worksheet work(const DerivationProblem& problem, const Detail& detail);
Worksheet work(const LettersProblem& problem, const Detail& detail);

// For a problem with data and a prior: a `posterior` step, answered by a named distribution or by a density.
void add_posterior_distribution(Worksheet& sheet, const estimation::Estimation& estimation, const Detail& detail);

}  // namespace bayeskit::homework
