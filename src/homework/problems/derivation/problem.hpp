#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "estimation/estimation.hpp"
#include "homework/sheet/worksheet.hpp"

// The two kinds of problem whose answers are formulas. docs/derivations.md describes each field.
namespace bayeskit::homework {

// A step about one estimator, or about a function of the parameter.
struct StepAbout {
  std::string step;
  std::optional<std::string> of{};
};

struct FormulaProblem {
  Value options{};  // those of `estimate`, which a letters problem may give letters in place of numbers
  std::string variable = "x";
  ByName<std::string> counts{};
  std::vector<std::variant<std::string, StepAbout>> ask{};
  Place place = "problem";
};

struct DerivationProblem : FormulaProblem {
  estimation::Data data{};
};

struct LettersProblem : FormulaProblem {
  std::variant<std::vector<std::string>, ByName<estimation::RawData>> letters{};
  std::optional<Whole<1, 1000>> n{};
  ByName<std::variant<std::string, ByName<std::string>>> answers{};
};

Worksheet work(const DerivationProblem& problem, const Detail& detail);
Worksheet work(const LettersProblem& problem, const Detail& detail);

// For a problem with data and a prior: a `posterior` step, answered by a named distribution or by a density.
void add_posterior_distribution(Worksheet& sheet, const estimation::Estimation& estimation, const Detail& detail);

}  // namespace bayeskit::homework
