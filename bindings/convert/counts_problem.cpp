#include "homework/problems/counts_problem.hpp"

#include "convert/convert.hpp"

namespace bayeskit {
namespace convert {

BAYESKIT_ENUM(homework::CountsProblem::Features, "bernoulli", "categorical");
BAYESKIT_STRUCT(homework::CountsProblem::Beta, alpha, beta);
BAYESKIT_STRUCT(homework::CountsProblem::Dirichlet, alpha);
BAYESKIT_TAGGED(homework::CountsProblem::Prior, "family");
BAYESKIT_STRUCT(homework::CountsProblem, features, prior, class_prior);

}  // namespace convert

BAYESKIT_READS(homework::CountsProblem)

}  // namespace bayeskit
