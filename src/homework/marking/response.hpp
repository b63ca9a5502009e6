#pragma once

#include "homework/sheet/trace.hpp"

namespace bayeskit::homework {

// A number or a choice, as read from one side of a line of working.
struct Response {
  Written written{};         // whose decimals are all those that the line has shown so far
  bool is_tie = false;       // a choice of "several", without naming them
  bool is_restated = false;  // another side gives it in full, so one digit is enough here

  // Whether a chance agreement is unlikely: it is a fraction, a calculation, or at least three digits.
  [[nodiscard]] bool is_precise() const { return !written.unit || written.digits >= 3; }
  [[nodiscard]] Match against(const Step& step, const Traced& traced) const;
  // Whether it is what rounded or mistaken earlier figures lead to. Rounding them never excuses a wrong single digit.
  [[nodiscard]] bool follows(const Step& step, const Traced& traced) const;
};

// Every side of an answer, in order. Fails as a Formula does.
std::vector<Response> read_line(const Step& step, const std::string& typed);

// How far rounding on the way may take a figure from `value`, which is the step's own or one that it was led to.
double leeway(const Step& step, double value);
bool is_close(const Step& step, const Quantity& figure, const Quantity& value);

// The step and the unanswered steps that it rests on, nearest first.
std::vector<Index> ancestry(const Worksheet& sheet, Index index, const OwnAnswers* own);
// Nobody works more steps than this by hand, and a search through them all would take long.
constexpr std::size_t most_searched_steps = 300;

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

}  // namespace bayeskit::homework
