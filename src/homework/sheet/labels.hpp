#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Reading an answer that names a class or a decision.
namespace bayeskit::homework {

struct Chosen {
  std::uint64_t bits = 0;  // one for each name given, and none for "no class"
  bool is_tie = false;     // "several", without naming them
};

// Takes a name, a list of names, or a phrase that ends in one, such as "It is ham". Fails as a Formula does.
Chosen read_choice(std::span<const std::string> names, const std::string& typed);

// How to answer that no class is possible, or that several tie, in words that are no class's name.
std::string_view spelling_of_none(std::span<const std::string> names);
std::string_view spelling_of_tie(std::span<const std::string> names);

// Whether an answer says that there is no value, as "none", "undefined" and 0/0 do.
bool says_undefined(std::string_view typed);

}  // namespace bayeskit::homework
