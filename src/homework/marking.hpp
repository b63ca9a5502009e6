#pragma once

#include "homework/address.hpp"
#include "homework/diagnosis.hpp"

namespace bayeskit::homework {

struct Answer {
  Index step;
  std::string typed;
};

// What was typed into an answer's `answer` field.
std::string typed_text(const Input& answer);

// A problem, ready to mark any number of students.
class Marker {
 public:
  // `addresses` are the steps that will be answered, where the solution may not list them.
  Marker(const Input& problem, std::span<const Address> addresses, bool with_prose = false);
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;
  ~Marker() = default;

  [[nodiscard]] const Worksheet& sheet() const { return sheet_; }
  // One student's answers, in any order.
  std::vector<Mark> mark(std::span<const Answer> answers);
  // The list that `findConventions` returns.
  Value find_conventions(const Answer& answer);

 private:
  struct Student;
  Mark mark_one(const Answer& answer, Student& student);
  std::optional<Mark> follow_own(Index index, const Response& response, Student& student);
  Mark diagnose(Index index, const Response& response, const Student& student);
  // The step's value under a convention, if that gives the response. It `is_changed` where rounding was needed.
  std::optional<Traced> under_convention(std::size_t which, Index index, const Response& response,
                                         std::size_t most_roundings);
  std::optional<Mark> by_convention(Index index, const Response& response);

  Input problem_;
  Worksheet sheet_;
  RoundingSearch rounded_;
  std::vector<std::optional<Worksheet>> other_sheets_;  // by convention, each worked when first needed
};

}  // namespace bayeskit::homework
