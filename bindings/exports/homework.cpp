#include "convert/homework.hpp"

#include "../call.hpp"
#include "formula/formula.hpp"
#include "homework/course/assignment.hpp"
#include "homework/course/generator.hpp"
#include "homework/problems/kinds.hpp"

namespace bayeskit::bindings {
namespace {

using homework::Assignment;
using homework::read_problem;

// The wrapper has taken `language` out already. It is listed so that a misspelling of it is recognised.
void allow_no_options(const Input& request) { request["options"].allow({"language"}); }

homework::TypedAnswer read_typed(const Input& answer) {
  return {convert::read<homework::Address>(answer), homework::typed_text(answer["answer"])};
}

Value solve(const Input& request) {
  request["options"].allow({"tables", "language"});
  const Input tables = request["options"]["tables"];
  return convert::write(homework::solve(read_problem(request["problem"]), tables && tables.boolean()));
}

Value check(const Input& request) {
  allow_no_options(request);
  std::vector<homework::TypedAnswer> answers;
  for (const Input& answer : request["answers"].items()) answers.push_back(read_typed(answer));
  return convert::write(homework::check(read_problem(request["problem"]), answers));
}

Value hints(const Input& request) {
  allow_no_options(request);
  return convert::write(
      homework::hints(read_problem(request["problem"]), convert::read<homework::Address>(request["step"])));
}

Value find_conventions(const Input& request) {
  allow_no_options(request);
  auto matches = homework::find_conventions(read_problem(request["problem"]), read_typed(request["answer"]));
  for (homework::ConventionMatch& match : matches) {
    if (match.options.is_null()) match.options = request["problem"]["options"].value();
  }
  return convert::write(matches);
}

Value read_answer(const Input& request) {
  allow_no_options(request);
  const Formula formula(homework::typed_text(request["typed"]), {.answer = true});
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

}  // namespace

EMSCRIPTEN_BINDINGS(homework) {
  expose<solve>("solve");
  expose<check>("check");
  expose<hints>("hints");
  expose<find_conventions>("findConventions");
  expose<read_answer>("readAnswer");
  expose<generate>("generate");
  expose<create_assignment>("createAssignment");
  expose<open_assignment>("openAssignment");
  expose<create_submission>("createSubmission");
  expose<mark_class>("markClass");
}

}  // namespace bayeskit::bindings
