#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "homework/course/generator.hpp"
#include "homework/sheet/problem.hpp"
#include "support/value.hpp"

// An assignment as it is stored. bindings/js/homework/assignments.ts describes each field.
namespace bayeskit::homework {

constexpr std::string_view assignment_format = "bayeskit-assignment";
constexpr std::string_view answers_format = "bayeskit-answers";
constexpr unsigned course_version = 2;

struct AskedSteps {
  Address address;
  double marks = 1;  // for each step that it names
};

// What can be done with a problem in its stored form. Whoever reads the assignment knows that form, and gives these.
struct ProblemFormat {
  Problem (*read)(const Value& stored, const Place& place) = nullptr;
  Value (*amended)(const Value& stored, const RuleChanges& changes) = nullptr;
};

struct SetQuestion {
  // As the teacher wrote it. It holds the problem or its recipe, and answers are tied to its fingerprint.
  Value stored;
  ProblemFormat format;
  std::optional<GenerateOptions> recipe;
  Place place = "question";
  std::string title, wording;
  bool hides_text = false;
  bool per_student = false;
  std::vector<AskedSteps> ask;  // empty for all that the solution lists

  // Of all but the title, which may be reworded after the answers are in.
  [[nodiscard]] std::uint64_t fingerprint() const;
};

struct EarlierRevision {
  std::optional<std::string> language;
  // A number stands for the assignment's own question at that position.
  std::vector<std::variant<SetQuestion, std::size_t>> questions;
};

// A draft has only a title, a language and questions.
struct Assignment {
  std::string format;
  unsigned version = 0;
  std::string id;
  std::optional<std::string> revision, title, language;
  std::vector<SetQuestion> questions;
  std::vector<EarlierRevision> earlier;
  std::optional<bool> exact_names;
  Value editor;
  Place place = "assignment";
};

// The questions as they were once handed out.
struct Revision {
  Language language;
  std::vector<SetQuestion> questions;
  std::string fingerprint;
};

// Oldest first, ending in the assignment's own questions.
std::vector<Revision> revisions_of(const Assignment& assignment);
std::string id_of(const Assignment& assignment);
// Whether variants follow a name as it was typed, and not the person.
bool has_exact_names(const Assignment& assignment);

// Checks a draft and states each rule that its questions leave open. What has been handed out already stays as it is.
Assignment create_assignment(Assignment draft, const std::optional<Assignment>& revises = {});

}  // namespace bayeskit::homework
