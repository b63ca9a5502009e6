#include "../call.hpp"
#include "../model_handle.hpp"
#include "evaluation/decisions/boundary.hpp"
#include "evaluation/decisions/error_rate.hpp"

namespace bayeskit::bindings {
namespace {

template <Value (*Answer)(const decisions::Rule&, std::span<const decisions::Feature>)>
Value decide(Model& model, const Input& request) {
  const auto [rule, features] = decisions::read_question(model, request["options"]);
  return Answer(rule, features);
}

}  // namespace

EMSCRIPTEN_BINDINGS(decisions) {
  expose<decide<decisions::boundary>>("boundary");
  expose<decide<decisions::error_rate>>("errorRate");
}

}  // namespace bayeskit::bindings
