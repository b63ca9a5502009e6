#pragma once

#include "estimation/estimation.hpp"
#include "estimation/stated_prior.hpp"
#include "formula/maximum.hpp"
#include "formula/moment_estimate.hpp"
#include "formula/solved.hpp"

namespace bayeskit::estimation {

// An estimation in symbols.
struct Symbolic {
  algebra::Statement statement;
  std::optional<StatedPrior> prior;  // absent for hypotheses too, and where nothing can be derived
  std::vector<Letter> letters;       // the family's and then the prior's
  algebra::Values values;            // of those letters, of the pieces' counts, and of the sample's statistics
};
Symbolic symbolic(const Estimation& estimation);

enum class Goal : std::uint8_t { mle, map };

// False for a categorical of more values than a derivation shows, a list of hypotheses, and a normaliser with no
// formula.
bool can_derive(const Estimation& estimation, Goal goal);
// Each solution in it agrees with the numerical peak.
algebra::Maximum derive(const Estimation& estimation, const Symbolic& stated, Goal goal,
                        const algebra::Style& style = {});

struct WorkedMaximum {
  Peak peak;
  ByName<Solved> estimates;                 // those of `Estimation::mle` or `map`
  std::optional<algebra::Maximum> maximum;  // absent where it cannot be derived
};
WorkedMaximum work_out(const Estimation& estimation, const Symbolic& stated, Goal goal);

struct WorkedMoments {
  ByName<Solved> estimates;  // those of `Estimation::moments`
  std::optional<algebra::MomentEstimate> method;
};
// Without `wants_method`, the method is sought only where it might make a decimal exact.
WorkedMoments work_out_moments(const Estimation& estimation, const Symbolic& stated, bool wants_method = false);

}  // namespace bayeskit::estimation
