#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "homework/problems/derivation/judges.hpp"
#include "homework/problems/derivation/workings.hpp"

// The groups of steps that problems in formulas are made of.
namespace bayeskit::homework {

// A worksheet in the making.
struct Draft {
  Worksheet& sheet;
  const Detail& detail;
  SharedWorkings workings;

  [[nodiscard]] Study& study() const { return *workings->study; }
  [[nodiscard]] const Posed& posed() const { return study().posed(); }
  // Whether the caller may want this step, of those that take algebra even to mark.
  [[nodiscard]] bool wants(const StepKind& kind) const;

  // Adds a step whose answer is a formula. What `shown` gives passes even if it cannot be typed, as an integral cannot.
  Index add(Step step, const Judge& judge, const std::function<Math()>& shown) const;
  // The callers' `of`s that are formulas: those in the parameters, or else those in the sample.
  [[nodiscard]] ByName<algebra::Expr> subjects(bool of_parameters) const;
};

// Where the lines of one derivation are in the sheet.
struct Lines {
  std::optional<Index> likelihood{}, logarithm{};
  std::vector<Index> derivatives{};  // by parameter, or none

  [[nodiscard]] OwnLines wrong_among(std::span<const std::string> wrong, std::size_t parameter) const;
  // The step that an estimator is worked out from.
  [[nodiscard]] std::vector<Index> before(std::size_t parameter) const;
};

// The likelihood, its logarithm and the derivatives, with the prior for the MAP.
Lines add_lines(const Draft& draft, Method method);
// Under a prior, the same three names without an `of`.
void add_either_lines(const Draft& draft, const Lines& of_mle, const Lines& of_map);

// One estimator of each parameter, in letters. `given` has any that the teacher wrote, by parameter.
void add_estimators(const Draft& draft, Method method, const Lines& lines, const ByName<std::string>& given,
                    const Place& place);
// The same on data, as `estimator` steps.
std::vector<Index> add_data_estimators(const Draft& draft, Method method, const Lines& lines);
// The names of the `mle`, `moments`, `map` and `posteriorMean` steps, in the order of `Method`.
std::string_view name_of(Method method);

// The constant, mean, variance and mode of the distribution.
void add_distribution_facts(const Draft& draft);
// The Fisher information, and the estimators' means, variances and biases.
void add_sampling_facts(const Draft& draft);

void add_posterior(const Draft& draft);
void add_posterior_facts(const Draft& draft);

}  // namespace bayeskit::homework
