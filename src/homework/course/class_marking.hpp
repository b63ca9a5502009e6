#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "homework/course/papers.hpp"
#include "support/bounded.hpp"

// Marking a whole class. bindings/js/homework/assignments.ts describes each field.
namespace bayeskit::homework {

struct Override {
  Label student;
  std::size_t question = 0;
  std::string key;
  std::optional<std::string> answer{};
  std::optional<NonNegative> score{};
  std::optional<std::string> comment{};
};

struct ClassOptions {
  std::vector<Label> class_list{};
  std::vector<Override> overrides{};
};

struct MarkedStep {
  std::string key, title;
  std::optional<std::string> answer{};
  std::optional<Feedback> feedback{};  // absent where there is no answer
  double score = 0, out_of = 0;
  std::optional<double> checker_score{};
  std::optional<std::string> comment{};
};

struct MarkedQuestion {
  std::optional<std::size_t> number;
  double score = 0, out_of = 0;
  std::vector<MarkedStep> steps{};
};

struct StudentMarks {
  std::string student;
  std::size_t index = 0;
  std::string revision;
  double score = 0, out_of = 0;
  std::vector<MarkedQuestion> questions{};
};

struct CommonMistake {
  std::string cause;
  Text message;
  std::vector<std::string> students{};
  std::size_t count = 0;
};

struct ClassMarks {
  std::vector<StudentMarks> students;
  std::vector<std::string> missing;
  std::vector<CommonMistake> mistakes;
  Notes notes;
};

// A student's file, or why it could not be read.
using HandedIn = std::expected<Submission, Note>;

// A row for each student. A heading is a question's number and a step's key, as in "1 prior Yes".
struct AnswerTable {
  struct Row {
    std::string student;
    std::vector<std::string> cells;
  };

  std::vector<std::string> headings;
  std::vector<Row> rows;
};

// Each file is marked against the revision that it answers. Of one person's several, the latest counts.
ClassMarks mark_class(const Assignment& assignment, const std::vector<HandedIn>& files,
                      const ClassOptions& options = {});
ClassMarks mark_class(const Assignment& assignment, const AnswerTable& table, const ClassOptions& options = {});

}  // namespace bayeskit::homework
