#include "homework/course/worked_question.hpp"

#include <algorithm>
#include <cmath>

#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

Value problem_of(const SetQuestion& question, Language language, const std::string& variant) {
  Value problem = question.stored.get("problem");
  if (std::optional<GenerateOptions> recipe = question.recipe) {
    if (question.per_student) recipe->variant = variant;
    problem = generate(*recipe, language, question.place["generate"]);
  }
  const Value rounding = question.stored.get("rounding");
  return rounding.is_null() || !problem.is_object() ? problem : problem.set("rounding", rounding);
}

std::vector<Address> addresses_of(const SetQuestion& question) {
  std::vector<Address> addresses;
  addresses.reserve(question.ask.size());
  for (const AskedSteps& steps : question.ask) addresses.push_back(steps.address);
  return addresses;
}

}  // namespace

WorkedQuestion::WorkedQuestion(const SetQuestion& question, Language language, const std::string& variant)
    : problem_(problem_of(question, language, variant)),
      marker_(question.format.read(problem_, question.place["problem"]), addresses_of(question), true) {
  const std::vector<Step>& steps = sheet().steps;
  // Where two addresses name one step, the later gives its marks.
  std::vector<std::optional<double>> marks(steps.size());
  for (const auto& [address, each] : question.ask) {
    const std::vector<Index> named = address.all(sheet());
    if (named.empty()) address.refuse(sheet());
    for (const Index index : named) marks[index] = each;
  }
  for (Index index = 0; index < steps.size(); ++index) {
    if (question.ask.empty() && steps[index].is_asked()) marks[index] = 1;
    if (marks[index]) asked_.push_back({index, *marks[index]});
  }
}

double WorkedQuestion::out_of() const {
  double total = 0;
  for (const Asked& each : asked_) total = add_marks(total, each.marks);
  return total;
}

std::vector<Answer> WorkedQuestion::standing(const std::vector<TypedAnswer>& answers) const {
  limits::check(answers.size(), limits::answers, {"answers", "答案"});
  std::vector<Answer> result;
  for (const auto& [address, text] : answers) {
    const std::optional<Index> step = address.find(sheet());
    if (!step || std::ranges::find(asked_, *step, &Asked::step) == asked_.end()) continue;
    std::erase_if(result, [&](const Answer& earlier) { return earlier.step == *step; });
    if (!unicode::trim(text).empty()) result.push_back({*step, text});
  }
  return result;
}

double add_marks(double first, double second) { return std::round((first + second) * 1e6) / 1e6; }

}  // namespace bayeskit::homework
