#include "convert/homework.hpp"

#include "../call.hpp"
#include "formula/formula.hpp"

namespace bayeskit::bindings {
namespace {

homework::Problem problem_of(const Input& request) { return convert::read_problem(request["problem"].value()); }

// The wrapper has taken `language` out already. It is listed so that a misspelling of it is recognised.
void allow_no_options(const Input& request) { request["options"].allow({"language"}); }

Value solve(const Input& request) {
  request["options"].allow({"tables", "language"});
  const Input tables = request["options"]["tables"];
  return convert::write(homework::solve(problem_of(request), tables && tables.boolean()));
}

Value check(const Input& request) {
  allow_no_options(request);
  const auto answers = convert::read<std::vector<homework::TypedAnswer>>(request["answers"]);
  return convert::write(homework::check(problem_of(request), answers));
}

Value hints(const Input& request) {
  allow_no_options(request);
  return convert::write(homework::hints(problem_of(request), convert::read<homework::Address>(request["step"])));
}

Value find_conventions(const Input& request) {
  allow_no_options(request);
  const Value stored = request["problem"].value();
  std::vector<convert::MatchWithOptions> matches;
  for (const auto& match : homework::find_conventions(problem_of(request), convert::read_answer(request["answer"])))
    matches.push_back({match, (match.changes ? convert::amended(stored, *match.changes) : stored).get("options")});
  return convert::write(matches);
}

Value read_answer(const Input& request) {
  allow_no_options(request);
  const Formula formula(convert::typed_text(request["typed"]), {.answer = true});
  return to_value(formula.constant()).append("latex", formula.latex());
}

Value generate(const Input& request) {
  return homework::generate(convert::read<homework::GenerateOptions>(request["options"]),
                            request["chinese"].boolean() ? Language::chinese : Language::english);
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
