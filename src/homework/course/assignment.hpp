#pragma once

#include <memory>

#include "homework/marking/marking.hpp"
#include "support/input.hpp"

// The types named here are those of bindings/js/homework/assignments.ts.
namespace bayeskit::homework {

class Assignment {
 public:
  // An AssignmentDraft becomes an Assignment.
  static Value create(const Input& draft);
  explicit Assignment(const Input& stored);

  // One question as one student gets it.
  struct Question {
    Question(const Input& problem, std::span<const Address> ask);

    Value problem;
    Marker marker;
    std::vector<Index> asked;
  };

  [[nodiscard]] std::size_t size() const { return questions_.size(); }
  [[nodiscard]] const std::string& id() const { return id_; }
  // It lasts until the same question is asked for again.
  Question& question(std::size_t index, const std::string& student);

  Value open(const Input& student);     // a Paper
  Value submission(const Input& work);  // a Submission

 private:
  Input stored_;
  std::vector<Input> questions_;
  std::vector<std::unique_ptr<Question>> prepared_;
  std::string id_;
};

// Checks the `format` and `version` of stored data.
void check_format(const Input& stored, std::string_view format);
constexpr std::string_view answers_format = "bayeskit-answers";

// What was typed into an answer's `answer` field.
std::string typed_text(const Input& answer);

// A student's name, trimmed.
std::string read_student(const Input& student);

// ClassMarks, from Submissions or from a table with a row for each student.
Value mark_class(Assignment& assignment, const Input& answers);

}  // namespace bayeskit::homework
