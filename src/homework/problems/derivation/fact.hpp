#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "homework/problems/derivation/steps.hpp"

namespace bayeskit::homework {

// A step whose answer is a formula in the parameters, n and the question's letters, or else one in the sample.
struct Fact {
  struct Slip {
    const Cause* cause;
    algebra::Expr value;
  };

  algebra::Expr value;
  std::vector<Slip> slips{};
  bool is_of_sample = false;
  std::optional<algebra::Expr> unusable{};  // the letter that the step asks for
};

// Adds it unless it has no value. It is listed only if it is short enough to be worth reading.
void add_fact(const Draft& draft, Step step, const Fact& fact);

// What a function finds with the parameters at some trial's true values: at the first that leave it no integral, since
// a moment may exist for some values only.
std::optional<algebra::Expr> at_ordinary_point(
    Study& study, const std::function<std::optional<algebra::Expr>(const algebra::Values&)>& find);

}  // namespace bayeskit::homework
