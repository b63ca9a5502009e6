#include "convert/estimation.hpp"
#include "homework/problems/derivation/problem.hpp"

namespace bayeskit {
namespace convert {

BAYESKIT_STRUCT(homework::StepAbout, step, of);
BAYESKIT_STRUCT(homework::DerivationProblem, data, options, (variable, defaulted), (counts, defaulted),
                (ask, defaulted));
BAYESKIT_STRUCT(homework::LettersProblem, options, (letters, defaulted), (variable, defaulted), n, (counts, defaulted),
                (ask, defaulted), (answers, defaulted));

}  // namespace convert

BAYESKIT_READS(homework::DerivationProblem)
BAYESKIT_READS(homework::LettersProblem)

}  // namespace bayeskit
