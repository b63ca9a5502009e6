#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "support/value.hpp"

namespace bayeskit {

// A sentence in both languages, where `{name}` stands for a field. Each is defined beside the code that says it.
struct Phrase {
  const char* english;
  const char* chinese;
};

// A phrase with the stable code that programs match on.
struct Message {
  const char* code;
  const char* english;
  const char* chinese;
};

// Something decided for the user, or the reason for a failure.
struct Note {
  std::string code;
  Text message;
  Value details;
};
using Notes = std::vector<Note>;

class Error : public std::exception {
 public:
  explicit Error(Note note) : note_(std::move(note)) {}
  [[nodiscard]] const Note& note() const { return note_; }
  [[nodiscard]] const char* what() const noexcept override { return note_.message.english.c_str(); }

 private:
  Note note_;
};

// Fills in a phrase. Braces that name no field stay as they are, so a phrase can hold LaTeX.
Text say(const Phrase& phrase, Fields fields = {});
Note note(const Message& message, Fields details = {});
[[noreturn]] void fail(const Message& message, Fields details = {});

// { code, message, ...details }
Value to_value(const Note& note);

}  // namespace bayeskit
