#pragma once

#include "homework/trace.hpp"

namespace bayeskit::homework {

// A number or a choice, as read from an answer.
struct Response {
  Written written{};
  std::vector<Written> decimals{};  // those inside a calculation
  bool is_tie = false;              // a choice of "several", without naming them

  // Whether a chance agreement is unlikely enough for far-fetched explanations to be tried.
  [[nodiscard]] bool is_precise() const { return !written.unit || written.digits >= 3; }
  [[nodiscard]] Match against(const Step& step, const Traced& traced) const;
  // Whether it is what rounded or mistaken earlier figures lead to. Rounding them never excuses a wrong single digit.
  [[nodiscard]] bool follows(const Step& step, const Traced& traced) const;
};

// Whether an answer says that there is no value, as "none", "undefined" and 0/0 do.
bool says_undefined(std::string_view typed);

// Fails as a Formula does.
Response read_response(const Step& step, const std::string& typed);

// Searches the textbook roundings for one that gives an answer, and remembers its work for the next answer.
class RoundingSearch {
 public:
  RoundingSearch(const Worksheet& sheet, const OwnAnswers* own) : sheet_(&sheet), own_(own) {}

  std::optional<Traced> find(Index index, const Response& response, std::size_t most = SIZE_MAX);

 private:
  const Worksheet* sheet_;
  const OwnAnswers* own_;
  std::vector<Trace> traces_;
};

// A slip that reproduces an answer.
struct Finding {
  const Cause* cause;
  Index site;
  Quantity value;
};

// One for each cause, the nearest to the step first. Steps that the student answered are taken as answered.
std::vector<Finding> find_slips(const Worksheet& sheet, Index index, const Response& response, const OwnAnswers& own);

}  // namespace bayeskit::homework
