#include "homework/course/student.hpp"

#include "support/normalise.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {

// `person` seeds a student's numbers, so what it gives for a name must never change.
Student student_named(std::string_view name, const Place& place) {
  Student student{std::string(unicode::trim(name)), ""};
  const std::string plain = unicode::normalised(name);
  for (std::string_view rest = plain; !rest.empty();) {
    const char32_t character = unicode::to_lower(unicode::take(rest));
    // A Greek name in capitals cannot show that its last sigma is the final form.
    if (!unicode::is_space(character)) unicode::append(student.person, character == U'ς' ? U'σ' : character);
  }
  if (student.person.empty()) place.reject(name, {"a name or a number", "姓名或学号"});
  return student;
}

}  // namespace bayeskit::homework
