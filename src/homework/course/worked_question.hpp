#pragma once

#include <optional>
#include <string>
#include <vector>

#include "homework/course/assignment.hpp"
#include "homework/marking/marking.hpp"

namespace bayeskit::homework {

// The variant on which a question is checked before anyone has opened it.
constexpr const char* any_student = "1";

// One question as one student gets it.
class WorkedQuestion {
 public:
  struct Asked {
    Index step;
    double marks;
  };

  WorkedQuestion(const SetQuestion& question, Language language, const std::string& variant);

  [[nodiscard]] const Value& problem() const { return problem_; }
  [[nodiscard]] const Worksheet& sheet() const { return marker_.sheet(); }
  // In the solution's order.
  [[nodiscard]] const std::vector<Asked>& asked() const { return asked_; }
  [[nodiscard]] double out_of() const;

  // The answers that count, in the student's order: to steps that were asked, not blank, and only the last to each.
  [[nodiscard]] std::vector<Answer> standing(const std::vector<TypedAnswer>& answers) const;
  std::vector<Mark> mark(const std::vector<Answer>& answers) { return marker_.mark(answers); }

 private:
  Value problem_;
  Marker marker_;
  std::vector<Asked> asked_;
};

// Marks may be decimals, and 0.1 + 0.2 must be 0.3 in a gradebook.
double add_marks(double first, double second);

}  // namespace bayeskit::homework
