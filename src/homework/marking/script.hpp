#pragma once

#include "homework/marking/response.hpp"

namespace bayeskit::homework {

struct Answer {
  Index step;
  std::string typed;
};

// One student's answers, at most one a step, held against one worksheet. It settles what earns a mark, and leaves the
// reason for a lost one to the diagnosis.
class Script {
 public:
  struct Entry {
    Index step = 0;
    Mark mark{};
    std::optional<Response> response{};  // the side that decided the mark, for a number or a choice that was read
    bool is_precise = false;             // whether it would seldom fit this worksheet by chance
  };

  // `rounded` searches the same worksheet, and may serve many students.
  Script(const Worksheet& sheet, RoundingSearch& rounded, std::span<const Answer> answers);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;
  ~Script() = default;

  const Worksheet& sheet;
  std::vector<Entry> entries;  // in the order of the answers
  // A student may go on from what they wrote down, or from the longer figure still in their calculator.
  OwnAnswers as_typed;
  OwnAnswers unrounded;
  bool differs = false;  // whether any figure so far is not the exact value

  [[nodiscard]] std::size_t score() const;

 private:
  Entry take(const Answer& answer);
  Entry mark_line(Index index, const std::vector<Response>& line);
  Entry mark_side(Index index, const Response& response);
  std::optional<Traced> follow_own(Index index, const Response& response);
  std::optional<Traced> follow_in_full(OwnAnswers& own, const Calculation& route, const Step& step,
                                       const Written& written);

  RoundingSearch& rounded_;
  RoundingSearch rounded_own_;
  std::vector<double> units_;       // by step, what the last digit of a wrong figure is worth
  std::vector<std::string> wrong_;  // by step, the answers that were not right
};

}  // namespace bayeskit::homework
