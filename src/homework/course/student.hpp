#pragma once

#include <string>
#include <string_view>

#include "support/place.hpp"

namespace bayeskit::homework {

struct Student {
  std::string name;    // as it was typed, less the spaces around it
  std::string person;  // the same for every spelling: without case, spaces or full-width forms
};

// Refuses a blank name.
Student student_named(std::string_view name, const Place& place = "student");

}  // namespace bayeskit::homework
