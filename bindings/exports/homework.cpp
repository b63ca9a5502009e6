#include "../call.hpp"
#include "homework/calls.hpp"

EMSCRIPTEN_BINDINGS(homework) {
  using bayeskit::bindings::expose;
  namespace calls = bayeskit::homework::calls;
  expose<calls::solve>("solve");
  expose<calls::check>("check");
  expose<calls::hints>("hints");
  expose<calls::find_conventions>("findConventions");
  expose<calls::read_answer>("readAnswer");
  expose<calls::generate>("generate");
  expose<calls::create_assignment>("createAssignment");
  expose<calls::open_assignment>("openAssignment");
  expose<calls::create_submission>("createSubmission");
  expose<calls::mark_class>("markClass");
}
