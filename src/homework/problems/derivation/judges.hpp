#pragma once

#include <string>

#include "homework/problems/derivation/study.hpp"

// The marking of formulas, which is all by value. Each judge may fail as a Formula does.
namespace bayeskit::homework {

// The student's earlier lines of one derivation, where they were wrong.
struct OwnLines {
  std::string likelihood{}, logarithm{}, derivative{};
};

// For the MAP, these three are of the likelihood times the prior.
Mark judge_likelihood(Study& study, Method method, const std::string& typed);
Mark judge_logarithm(Study& study, Method method, const std::string& typed, const OwnLines& own);
Mark judge_derivative(Study& study, const Target& target, const std::string& typed, const OwnLines& own);
// Whether an estimator is where the student's own derivative or logarithm has its maximum.
bool solves_own_lines(Study& study, const Target& target, const Formula& estimator, const OwnLines& own);

// In a problem with data, it may be written in their figures.
Mark judge_estimator(Study& study, const Target& target, const std::string& typed, const OwnLines& own = {});

// A named distribution, or a density up to a constant factor.
Mark judge_posterior(Study& study, const std::string& typed);

}  // namespace bayeskit::homework
