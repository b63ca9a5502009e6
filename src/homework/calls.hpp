#pragma once

#include "support/input.hpp"

// The calls of bindings/js/homework/api.ts, each from its request to its result.
namespace bayeskit::homework::calls {

Value solve(const Input& request);
Value check(const Input& request);
Value hints(const Input& request);
Value find_conventions(const Input& request);
Value read_answer(const Input& request);
Value generate(const Input& request);
Value create_assignment(const Input& request);
Value open_assignment(const Input& request);
Value create_submission(const Input& request);
Value mark_class(const Input& request);

}  // namespace bayeskit::homework::calls
