#pragma once

#include <string>

#include "support/value.hpp"

// A Value as bytes, so that it crosses in one piece. Unlike JSON text this keeps NaN, infinities and arrays of doubles
// as they are. bindings/js/tape.ts is the other end, and describes the format.
namespace bayeskit::bindings {

Value read_tape(const char*& cursor);
// Writes over the start of `tape`, which grows if it must.
void write_tape(const Value& value, Language language, std::string& tape);

}  // namespace bayeskit::bindings
