#pragma once

#include <span>
#include <string>

#include "homework/render/results.hpp"
#include "homework/sheet/problem.hpp"

// What a program can ask of one problem.
namespace bayeskit::homework {

// `with_tables` lists every cell of the fitted tables beside a query's own steps.
Solution solve(const Problem& problem, bool with_tables = false);
// One student's answers, with a mark for each in the same order.
Marks check(const Problem& problem, std::span<const TypedAnswer> answers);
Hints hints(const Problem& problem, const Address& step);
std::vector<ConventionMatch> find_conventions(const Problem& problem, const TypedAnswer& answer);

}  // namespace bayeskit::homework
