#pragma once

#include <array>
#include <memory>
#include <optional>

#include "formula/maximum.hpp"
#include "formula/moment_estimate.hpp"
#include "homework/problems/derivation/named_law.hpp"
#include "homework/problems/derivation/study.hpp"

namespace bayeskit::homework {

// A problem's algebra, each part done when first needed. An estimator is given only if marking accepts it, so what is
// shown has agreed with the numerical solver on every trial.
class Workings {
 public:
  struct Posterior {
    algebra::Expr kernel;  // the density, but for a constant factor
    algebra::Expr lower, upper;
    std::optional<Recognised> named;
  };

  explicit Workings(SharedStudy shared) : study(std::move(shared)) {}

  SharedStudy study;

  // Null where the family or the prior has no formula.
  const algebra::Maximum* maximum(Method method);
  const algebra::MomentEstimate& moments();
  const Posterior* posterior();

  std::optional<algebra::Expr> estimator(const Target& target);
  // Of a function of a lone parameter and of x, over the posterior's kernel. It has not been through marking.
  std::optional<algebra::Expr> posterior_integral(const algebra::Expr& function);
  std::optional<algebra::Expr> posterior_mean(const algebra::Expr& function);

 private:
  // Samples on which the estimate exists, with those where it is at an end of its range last.
  std::vector<const Case*> examples(Method method);
  bool passes(const std::optional<algebra::Expr>& estimator, const Target& target);

  std::array<std::optional<algebra::Maximum>, 2> maxima_;
  std::optional<algebra::MomentEstimate> moments_;
  std::optional<Posterior> posterior_;
};

using SharedWorkings = std::shared_ptr<Workings>;

}  // namespace bayeskit::homework
