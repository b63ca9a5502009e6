#pragma once

#include <cstdint>
#include <variant>

#include "convert/classifier.hpp"
#include "convert/table.hpp"
#include "homework/problems/classify_problem.hpp"
#include "homework/problems/counts_problem.hpp"
#include "homework/problems/derivation/problem.hpp"
#include "homework/problems/given/problem.hpp"
#include "homework/sheet/rule_changes.hpp"

// The stored form of a problem. A new kind is a struct with a `name` and a `work`, and its field list here.
namespace bayeskit::convert {

enum class Rounding : std::uint8_t { textbook, strict };
using ProblemKind = std::variant<homework::ClassifyProblem, homework::EstimateProblem, homework::DerivationProblem,
                                 homework::GivenProblem, homework::CountsProblem, homework::LettersProblem>;

struct StoredProblem {
  ProblemKind kind;
  Rounding rounding = Rounding::textbook;
};

homework::WrittenOptions read_written_options(const Input& options);
homework::LetteredOptions read_lettered_options(const Input& options);
homework::WrittenDistribution read_written_distribution(const Input& given);
BAYESKIT_LEAF(homework::WrittenOptions, objects, read_written_options(input));
BAYESKIT_LEAF(homework::LetteredOptions, objects, read_lettered_options(input));
BAYESKIT_LEAF(homework::WrittenDistribution, numbers | strings | objects, read_written_distribution(input));

BAYESKIT_STRUCT(homework::ClassifyProblem, table, options, query);
BAYESKIT_STRUCT(homework::EstimateProblem, options, data, of);
BAYESKIT_STRUCT(homework::StepAbout, step, of);
BAYESKIT_STRUCT(homework::DerivationProblem, data, options, (variable, defaulted), (counts, defaulted),
                (ask, defaulted));
BAYESKIT_STRUCT(homework::GivenProblem, priors, (likelihoods, defaulted), loss, query, letters);
BAYESKIT_ENUM(homework::CountsProblem::Features, "bernoulli", "categorical");
BAYESKIT_STRUCT(homework::CountsProblem::Beta, alpha, beta);
BAYESKIT_STRUCT(homework::CountsProblem::Dirichlet, alpha);
BAYESKIT_TAGGED(homework::CountsProblem::Prior, "family");
BAYESKIT_STRUCT(homework::CountsProblem, features, prior, class_prior);
BAYESKIT_STRUCT(homework::LettersProblem, options, (letters, defaulted), (variable, defaulted), n, (counts, defaulted),
                (ask, defaulted), (answers, defaulted));
BAYESKIT_TAGGED(ProblemKind, "kind");
BAYESKIT_ENUM(Rounding, "textbook", "strict");
BAYESKIT_STRUCT(StoredProblem, (kind, flat), (rounding, defaulted));

BAYESKIT_STRUCT(homework::RuleChanges, (alpha, omitted), (class_alpha, omitted), (variance, omitted), (from, omitted));

}  // namespace bayeskit::convert
