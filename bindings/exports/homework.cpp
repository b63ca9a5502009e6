#include "convert/homework.hpp"

#include "../call.hpp"
#include "formula/formula.hpp"
#include "homework/course/generator.hpp"
#include "homework/problems/kinds.hpp"

namespace bayeskit::bindings {
namespace {

using homework::read_problem;

// The wrapper has taken `language` out already. It is listed so that a misspelling of it is recognised.
void allow_no_options(const Input& request) { request["options"].allow({"language"}); }

Value solve(const Input& request) {
  request["options"].allow({"tables", "language"});
  const Input tables = request["options"]["tables"];
  return convert::write(homework::solve(read_problem(request["problem"]), tables && tables.boolean()));
}

Value check(const Input& request) {
  allow_no_options(request);
  const auto answers = convert::read<std::vector<homework::TypedAnswer>>(request["answers"]);
  return convert::write(homework::check(read_problem(request["problem"]), answers));
}

Value hints(const Input& request) {
  allow_no_options(request);
  return convert::write(
      homework::hints(read_problem(request["problem"]), convert::read<homework::Address>(request["step"])));
}

Value find_conventions(const Input& request) {
  allow_no_options(request);
  auto matches = homework::find_conventions(read_problem(request["problem"]), convert::read_answer(request["answer"]));
  for (homework::ConventionMatch& match : matches)
    match.options = homework::amended(request["problem"].value(), match.options).get("options");
  return convert::write(matches);
}

Value read_answer(const Input& request) {
  allow_no_options(request);
  const Formula formula(convert::typed_text(request["typed"]), {.answer = true});
  return to_value(formula.constant()).append("latex", formula.latex());
}

Value generate(const Input& request) {
  return homework::generate(request["options"], request["chinese"].boolean() ? Language::chinese : Language::english);
}

}  // namespace

EMSCRIPTEN_BINDINGS(homework) {
  expose<solve>("solve");
  expose<check>("check");
  expose<hints>("hints");
  expose<find_conventions>("findConventions");
  expose<read_answer>("readAnswer");
  expose<generate>("generate");
}

}  // namespace bayeskit::bindings
