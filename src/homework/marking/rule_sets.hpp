#pragma once

#include <deque>
#include <memory>

#include "homework/marking/script.hpp"
#include "homework/sheet/problem.hpp"

namespace bayeskit::homework {

// One way in which a course might work a problem. Its worksheet is built when first needed.
class RuleSet {
 public:
  // The problem as it is given.
  explicit RuleSet(Worksheet own);
  RuleSet(const RuleSet& own, const Problem& problem, Convention convention, int log_base);
  RuleSet(const RuleSet&) = delete;
  RuleSet& operator=(const RuleSet&) = delete;
  ~RuleSet() = default;

  const Convention convention{.is_ruled_out = false};
  const int log_base = 0;

  // Empty where the data do not allow these rules, as for a geometric from 1 on data that hold a 0.
  const Worksheet& sheet();
  RoundingSearch& rounded();
  // Where a step of the problem's own worksheet is in this one.
  std::optional<Index> twin_of(Index own);
  // The answers held against these rules, unless one of them is to a step that the rules lack.
  std::unique_ptr<Script> script(std::span<const Answer> answers);
  // Whether these rules give the response to one of the problem's own steps: outright, or with the first
  // `most_roundings` ways of rounding.
  bool gives(Index own, const Response& response, std::size_t most_roundings);

 private:
  const Worksheet* own_ = nullptr;
  std::optional<Problem> problem_;
  std::optional<Worksheet> sheet_;
  std::optional<RoundingSearch> rounded_;
};

// The problem's own rules, then every other set, those of fewest changes first.
std::deque<RuleSet> rule_sets_of(const Problem& problem, Worksheet own);

}  // namespace bayeskit::homework
