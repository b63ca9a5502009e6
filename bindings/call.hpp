#pragma once

#include <emscripten/bind.h>

#include <cstdint>
#include <functional>

#include "support/input.hpp"

namespace bayeskit::bindings {

using Operation = std::function<Value(const Input& request)>;

// Runs an operation on the request in the message buffer, and gives the address of the reply: a tape of [result] or
// [null, error]. No exception gets past it, since one would lose its message and leak stack.
std::uintptr_t answer(const Operation& operation, bool chinese);

// The reply for the exception being handled.
std::uintptr_t answer_with_error(bool chinese);

// One line of a binding table. The wrapper reaches it as core.call(name, request).
template <Value (*Called)(const Input&)>
void expose(const char* name) {
  emscripten::function(name, +[](bool chinese) { return answer(Called, chinese); });
}

}  // namespace bayeskit::bindings
