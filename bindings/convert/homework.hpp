#pragma once

#include "convert/math.hpp"
#include "homework/calls.hpp"
#include "homework/course/generator.hpp"

namespace bayeskit::convert {

// These two are in problems.cpp. What its fields cannot check is checked when a problem is worked.
homework::Problem read_problem(const Value& stored, const Place& place = "problem");
Value amended(const Value& stored, const homework::RuleChanges& changes);

// An address comes in by a reader of its own, so that a prompt or a solved step can be passed back as it is.
homework::Address read_address(const Input& input);
template <>
struct Listed<homework::Address, true> {};
BAYESKIT_LEAF(homework::Address, objects, read_address(input));
BAYESKIT_STRUCT(homework::Address, step, (label, omitted, "class"), (column, omitted), (parameter, omitted),
                (of, omitted), (level, omitted, "value"));

// What was typed into a field such as an answer's `answer`.
std::string typed_text(const Input& answer);
homework::TypedAnswer read_answer(const Input& answer);

template <>
struct Listed<homework::TypedAnswer, true> {};
BAYESKIT_LEAF(homework::TypedAnswer, objects, read_answer(input));
BAYESKIT_STRUCT(homework::TypedAnswer, (address, flat), (text, 0, "answer"));

BAYESKIT_ENUM(homework::Entry, "number", "label", "formula");
BAYESKIT_STRUCT(homework::Prompt, (address, flat), key, name, title, latex, input, (choices, null_if_empty | omitted),
                (tie, omitted), (none, omitted), (notation, omitted), (supplement, omitted));
BAYESKIT_STRUCT(homework::Counting, (count, omitted), (total, omitted), (pseudo_count, omitted), (levels, omitted),
                (rows, omitted), (total_rows, omitted));
BAYESKIT_STRUCT(homework::SolvedStep, (prompt, flat), answer, (decimal, omitted), (quantity, omitted), working,
                (counting, flat), uses, hints, (explanation, omitted));
BAYESKIT_STRUCT(homework::Documents, markdown, latex);
BAYESKIT_STRUCT(homework::Question, text, notes, (documents, flat));
BAYESKIT_STRUCT(homework::Solution, question, steps, notes, (documents, flat));

BAYESKIT_ENUM(homework::Verdict, "correct", "carried", "convention", "wrong", "unreadable");
BAYESKIT_STRUCT(homework::Feedback, verdict, (cause, omitted), (causes, null_if_empty | omitted), (tentative, omitted),
                message, score, (position, omitted), (latex, omitted));
BAYESKIT_STRUCT(homework::Marks, marks, score, out_of, notes);

struct MatchWithOptions {
  homework::ConventionMatch match;
  Value options;  // the problem's, with the match's changes
};
BAYESKIT_STRUCT(homework::ConventionMatch, causes, message, presets, rounded);
BAYESKIT_STRUCT(MatchWithOptions, (match, flat), options);

BAYESKIT_ENUM(homework::Theme, "categorical", "zero-frequency", "smoothing", "mixed", "tables", "text",
              "bernoulli-text", "mle", "map", "derivation", "density", "bias", "posterior", "boundary");
BAYESKIT_STRUCT(homework::GenerateOptions, (seed, defaulted), (theme, defaulted), variant);

}  // namespace bayeskit::convert
