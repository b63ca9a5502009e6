#pragma once

#include "numeric/quantity.hpp"

namespace bayeskit {

// Bernoulli is the case of two values.
struct Categorical {
  static constexpr std::string_view name = "categorical";

  // The share of one of K values after `pseudo_count` is added to each. With none it is the MLE; with α it is the
  // posterior mean under Dirichlet(α), and the MAP under Dirichlet(α + 1).
  template <Number N>
  static N probability(const N& count, const N& total, const N& pseudo_count, const N& values) {
    return (count + pseudo_count) / (total + pseudo_count * values);
  }
};

}  // namespace bayeskit
