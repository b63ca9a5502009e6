#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formula/statement.hpp"

namespace bayeskit::algebra {

// The derivation of a moment estimate.
struct MomentEstimate {
  struct Match {
    int order;
    Expr definition;  // of the distribution's moment, as an integral or a sum
    Expr population;  // that worked out, where it can be
    Expr sample;
  };

  std::vector<Match> passed_over;  // moments that hold no parameter
  std::vector<Match> matches;      // one for each parameter
  std::vector<std::optional<Expr>> solutions;
};

// `values` has the sample and every letter but the parameters. `point` is the numerical solver's estimate on them, and
// only a solution that comes to that is given.
MomentEstimate match_moments(const Statement& statement, const Values& values, std::span<const double> point);

}  // namespace bayeskit::algebra
