#include "homework/calls.hpp"

#include "formula/formula.hpp"
#include "homework/course/assignment.hpp"
#include "homework/course/generator.hpp"
#include "homework/render/solution.hpp"
#include "homework/sheet/verdicts.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework::calls {
namespace {

// The wrapper has taken `language` out already. It is listed so that a misspelling of it is recognised.
void allow_no_options(const Input& request) { request["options"].allow({"language"}); }

}  // namespace

Value solve(const Input& request) {
  request["options"].allow({"tables", "language"});
  const Input tables = request["options"]["tables"];
  return solution_of(
      work(request["problem"], {.prose = true, .tables = tables && tables.boolean(), .lists_tables = true}));
}

Value check(const Input& request) {
  allow_no_options(request);
  limits::check(request["answers"].value().size(), limits::answers, {"answers", "答案"});
  const std::vector<Input> given = request["answers"].items();
  const std::vector<Address> addresses(given.begin(), given.end());
  Marker marker(request["problem"], addresses);
  std::vector<Answer> answers;
  answers.reserve(given.size());
  for (std::size_t i = 0; i < given.size(); ++i)
    answers.push_back({addresses[i].require(marker.sheet()), typed_text(given[i]["answer"])});
  const std::vector<Mark> marks = marker.mark(answers);
  std::size_t score = 0;
  for (const Mark& mark : marks) score += mark.earns() ? 1 : 0;
  return Value::object({{"marks", marks}, {"score", score}, {"outOf", marks.size()}, {"notes", marker.sheet().doubts}});
}

Value hints(const Input& request) {
  allow_no_options(request);
  const Address address(request["step"]);
  const Worksheet sheet = work_for(request["problem"], {&address, 1}, {.prose = true});
  return hints_of(sheet, sheet.steps[address.require(sheet)]);
}

Value find_conventions(const Input& request) {
  allow_no_options(request);
  const Address address(request["answer"]);
  Marker marker(request["problem"], {&address, 1});
  return marker.find_conventions({address.require(marker.sheet()), typed_text(request["answer"]["answer"])});
}

Value read_answer(const Input& request) {
  allow_no_options(request);
  const Formula formula(typed_text(request["typed"]), {.answer = true});
  return to_value(formula.constant()).append("latex", formula.latex());
}

Value generate(const Input& request) {
  return homework::generate(request["options"], request["chinese"].boolean() ? Language::chinese : Language::english);
}

Value create_assignment(const Input& request) {
  allow_no_options(request);
  return Assignment::create(request["draft"]);
}

Value open_assignment(const Input& request) {
  request["options"].allow({"student", "language"});
  return Assignment(request["assignment"]).open(request["options"]["student"]);
}

Value create_submission(const Input& request) {
  allow_no_options(request);
  return Assignment(request["assignment"]).submission(request["work"]);
}

Value mark_class(const Input& request) {
  allow_no_options(request);
  Assignment assignment(request["assignment"]);
  return homework::mark_class(assignment, request["answers"]);
}

}  // namespace bayeskit::homework::calls
