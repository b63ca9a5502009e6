#pragma once

#include "support/input.hpp"

// For core code that still holds an Input or builds a Value, and calls code that takes or returns a struct. The
// converter defines these for each type that a file in bindings/convert names in BAYESKIT_READS or BAYESKIT_WRITES.
namespace bayeskit {

template <class Struct>
Struct typed(const Input& input);

template <class Struct>
Value untyped(const Struct& object);

}  // namespace bayeskit
