#pragma once

#include "classifier/score/scorer.hpp"

namespace bayeskit {

// The `loss` setting, read against a model's classes.
class Loss {
 public:
  explicit Loss(const Basis& basis);

  // Classes in their order, then decisions that are no class, such as "reject". Empty without a loss.
  std::vector<Label> decisions;

  [[nodiscard]] const Quantity& cost(std::size_t decision, std::size_t truth) const {
    return costs_[decision * classes_ + truth];
  }

  // The expected loss of each decision.
  template <Number N>
  void risks(const N* posteriors, std::vector<N>& out) const {
    out.assign(decisions.size(), N{});
    for (std::size_t i = 0; i < costs_.size(); ++i) out[i / classes_] += as<N>(costs_[i]) * posteriors[i % classes_];
  }

  // Whether a risk is the least, within rounding error.
  static bool is_least(double risk, double least) { return risk <= least + 1e-12 * std::abs(least); }

 private:
  std::size_t classes_;
  std::vector<Quantity> costs_;
};

}  // namespace bayeskit
