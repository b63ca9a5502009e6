#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "homework/problems/derivation/posed.hpp"
#include "homework/problems/derivation/surface.hpp"
#include "homework/problems/derivation/trial.hpp"

namespace bayeskit::homework {

// One sample of a problem, its own or a trial, with a number for each of the question's letters.
class Case {
 public:
  // A trial without values stands for a summary, or for values that come with weights.
  Case(Trial sample, const Posed& posed, const algebra::Values& numbers);

  Trial trial;
  algebra::Values values;  // of the letters, the counts and the statistics

  [[nodiscard]] Observations<double> sample() const { return {trial.values, weights_}; }
  [[nodiscard]] algebra::Values at(std::span<const double> point) const { return posed_->statement.at(values, point); }
  // The log-likelihood, or for the MAP the log-posterior.
  [[nodiscard]] const Surface& surface(Method method) const;
  // One estimate of each parameter, or none.
  [[nodiscard]] std::vector<double> estimates(Method method) const;
  [[nodiscard]] std::optional<Trial::Solution> solve(const Target& target) const;
  // The mean of a function of a lone parameter, or of one share, under the posterior. NaN where it cannot be found.
  [[nodiscard]] double posterior_mean_of(const algebra::Expr& function, double x = 0) const;

  // Such as "x = 1, 4, 2; c = 3", or with a point "θ = 1.5, n = 3; c = 3".
  [[nodiscard]] Text describe(std::span<const double> point = {}) const;

 private:
  void stand_in_for_values();

  const Posed* posed_;
  algebra::Values numbers_;
  std::vector<double> weights_;
  mutable std::array<std::optional<Surface>, 2> surfaces_;
};

}  // namespace bayeskit::homework
