#pragma once

#include <string>
#include <string_view>

#include "support/input.hpp"

// JSON for tests, which `convert::read` turns into the core's structs.
namespace bayeskit::testing {

Input json(std::string_view text, const std::string& path = "");
// The file tests/fixtures/<name>.json.
Input fixture(const std::string& name);

// "code: message" of the error that `action` throws, or "" if it throws none.
template <class Action>
std::string failure(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.note().code + ": " + error.what();
  }
  return "";
}

}  // namespace bayeskit::testing
