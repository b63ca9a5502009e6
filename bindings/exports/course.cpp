#include "convert/course.hpp"

#include "../call.hpp"

namespace bayeskit::bindings {
namespace {

using convert::read;
using convert::read_assignment;
using convert::write;

Value create_assignment(const Input& request) {
  const Input options = request["options"];
  options.allow({"revises", "language"});
  std::optional<homework::Assignment> revises;
  if (options["revises"]) revises = read_assignment(options["revises"]);
  return write(homework::create_assignment(convert::read_draft(request["draft"]), revises));
}

Value open_assignment(const Input& request) {
  homework::Papers papers(read_assignment(request["assignment"]));
  return write(papers.open(read<homework::OpenOptions>(request["options"])));
}

Value create_submission(const Input& request) {
  request["options"].allow({"language"});
  homework::Papers papers(read_assignment(request["assignment"]));
  auto work = read<homework::StudentWork>(request["work"]);
  work.time = work.time.value_or(request["now"].number());
  return write(papers.hand_in(work));
}

bool holds_submissions(const Value& answers) {
  for (std::size_t i = 0; answers.is_list() && i < answers.size(); ++i) {
    if (!answers.at(i).get("format").is_null()) return true;
  }
  return false;
}

Value mark_class(const Input& request) {
  const homework::Assignment assignment = read_assignment(request["assignment"]);
  const auto options = read<homework::ClassOptions>(request["options"]);
  const Input answers = request["answers"];
  return write(holds_submissions(answers.value())
                   ? homework::mark_class(assignment, convert::read_files(answers), options)
                   : homework::mark_class(assignment, convert::read_answer_table(answers), options));
}

}  // namespace

EMSCRIPTEN_BINDINGS(course) {
  expose<create_assignment>("createAssignment");
  expose<open_assignment>("openAssignment");
  expose<create_submission>("createSubmission");
  expose<mark_class>("markClass");
}

}  // namespace bayeskit::bindings
