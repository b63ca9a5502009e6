#pragma once

#include "estimation/lines.hpp"

namespace bayeskit::estimation {

struct DerivationStep {
  std::string_view step;
  Text title, explanation;
  std::vector<Line> equations;
};
using Derivation = std::vector<DerivationStep>;

Derivation explain_mle(const Estimation& estimation, const Symbolic& stated, const WorkedMaximum& mle);
// These two need a prior.
Derivation explain_map(const Estimation& estimation, const Symbolic& stated, const WorkedMaximum& map);
// R = −ln of the prior, less a constant.
Line penalty_line(const Symbolic& stated, const Penalty& penalty);

}  // namespace bayeskit::estimation
