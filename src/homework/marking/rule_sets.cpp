#include "homework/marking/rule_sets.hpp"

#include <algorithm>
#include <utility>

#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {

RuleSet::RuleSet(Worksheet own) : sheet_(std::move(own)) {}

RuleSet::RuleSet(const RuleSet& own, const Problem& problem, Convention convention, int log_base)
    : convention(std::move(convention)),
      log_base(log_base),
      own_(&*own.sheet_),
      problem_(problem.under(this->convention)) {}

const Worksheet& RuleSet::sheet() {
  if (sheet_) return *sheet_;
  try {
    return sheet_.emplace(problem_->worked(
        {.slips = true, .tables = own_->detail.tables, .log_base = log_base, .subjects = own_->detail.subjects}));
  } catch (const Error&) {
    return sheet_.emplace();
  }
}

RoundingSearch& RuleSet::rounded() { return rounded_ ? *rounded_ : rounded_.emplace(sheet(), nullptr); }

std::optional<Index> RuleSet::twin_of(Index own) {
  return own_ == nullptr ? own : address_of(own_->steps[own]).find(sheet());
}

std::unique_ptr<Script> RuleSet::script(std::span<const Answer> answers) {
  std::vector<Answer> moved(answers.begin(), answers.end());
  for (Answer& answer : moved) {
    const std::optional<Index> twin = twin_of(answer.step);
    if (!twin) return nullptr;
    answer.step = *twin;
  }
  return std::make_unique<Script>(sheet(), rounded(), moved);
}

bool RuleSet::gives(Index own, const Response& response, std::size_t most_roundings) {
  const std::optional<Index> there = twin_of(own);
  if (!there) return false;
  const Step& twin = sheet().steps[*there];
  if (own_ != nullptr && twin.value == own_->steps[own].value && twin.log == own_->steps[own].log) return false;
  if (passes(response.against(twin, {twin.value}))) return true;
  return is_close(twin, response.written.value, twin.value) && rounded().find(*there, response, most_roundings);
}

std::deque<RuleSet> rule_sets_of(const Problem& problem, Worksheet own) {
  std::vector<Convention> conventions = std::exchange(own.conventions, {});
  const bool has_logarithms = std::ranges::find(own.steps, Scale::logarithm, &Step::scale) != own.steps.end();
  std::deque<RuleSet> sets;
  sets.emplace_back(std::move(own));
  for (const Convention& convention : conventions) sets.emplace_back(sets[0], problem, convention, 0);
  if (!has_logarithms) return sets;
  // No problem names the base of its logarithms.
  conventions.insert(conventions.begin(), {.is_ruled_out = false});
  for (const int base : {2, 10}) {
    for (Convention convention : conventions) {
      convention.causes.push_back(base == 2 ? &causes::log_base_2 : &causes::log_base_10);
      sets.emplace_back(sets[0], problem, std::move(convention), base);
    }
  }
  return sets;
}

}  // namespace bayeskit::homework
