#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../json.hpp"
#include "homework/calls.hpp"

// What the homework tests share. A problem is written as JSON, as a user writes it.
namespace bayeskit::testing {

using homework::Address;
using homework::Feedback;
using homework::TypedAnswer;
using Briefs = std::vector<std::string>;

// The problem of this name in textbook.json.
Value book(std::string_view name);
Value problem(std::string_view text);
Value estimating(std::string_view data, std::string_view options);
// Given probabilities, under which P(A | x) = 14/15.
Value clues();
// With these fields, or these options, in place of its own. A null takes one away.
Value with(Value problem, std::string_view fields);
Value with_options(Value problem, std::string_view options);

Address of_parameter(const char* step, const char* parameter);

homework::Solution solution_of(const Value& problem, bool with_tables = false);
homework::Marks marks_of(const Value& problem, const std::vector<TypedAnswer>& answers);
Feedback mark_of(const Value& problem, const Address& address, const std::string& typed);

// Such as "wrong prior-left-out".
std::string brief(const Feedback& mark);
std::string brief(const Value& problem, const Address& address, const std::string& typed);
Briefs briefs(const Value& problem, const std::vector<TypedAnswer>& answers);
// The same without their causes.
std::string verdict(const Value& problem, const Address& address, const std::string& typed);
Briefs verdicts(const Value& problem, const std::vector<TypedAnswer>& answers);

// The solution's own answers, as if a student had typed them.
std::vector<TypedAnswer> answers_of(const homework::Solution& solution);

}  // namespace bayeskit::testing
