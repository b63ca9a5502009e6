#pragma once

#include "formula/solved.hpp"
#include "homework/sheet/address.hpp"

// What homework returns. bindings/js/homework/results.ts describes each field, under its name in camel case.
namespace bayeskit::homework {

enum class Entry : std::uint8_t { number, label, formula };

// A step as it is asked, without its answer.
struct Prompt {
  Address address;
  std::string key;
  Text name;
  std::string title, latex;
  Entry input = Entry::number;
  std::vector<Label> choices{};
  std::optional<std::string> tie{}, none{};
  std::optional<Text> notation{};
  std::optional<bool> supplement{};
};

// The idea, then what to count or combine, then the answer.
using Hints = std::vector<Text>;

struct SolvedStep {
  Prompt prompt;
  std::string answer;
  std::optional<std::string> decimal{};
  std::optional<Solved> quantity{};
  Math working;
  Counting counting;
  std::vector<std::string> uses{};
  Hints hints;
  std::optional<Text> explanation{};
};

struct Documents {
  Text markdown, latex;
};

struct Question {
  Text text;
  Notes notes;
  Documents documents;
};

struct Solution {
  Question question;
  std::vector<SolvedStep> steps{};
  Notes notes;
  Documents documents;
};

// A mark as the student is told it.
struct Feedback {
  Verdict verdict = Verdict::wrong;
  std::optional<std::string> cause{};
  std::vector<std::string> causes{};  // only where there are several
  std::optional<bool> tentative{};
  Text message;
  unsigned score = 0;
  std::optional<std::size_t> position{};
  std::optional<std::string> latex{};
};

struct Marks {
  std::vector<Feedback> marks{};
  std::size_t score = 0, out_of = 0;
  Notes notes;
};

// A set of rules under which a figure is right.
struct ConventionMatch {
  std::vector<std::string> causes;
  Text message;
  SharedChanges changes;  // null for the problem's own options
  std::vector<std::string> presets;
  bool rounded = false;
};

}  // namespace bayeskit::homework
