#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "support/message.hpp"

namespace bayeskit {

// What an error calls an option, such as `options.prior.alpha`. It serves the checks that a field's type cannot make,
// because they compare it with another field or with the data.
struct Place {
  std::string path;

  Place(const char* name) : path(name) {}
  Place(std::string name) : path(std::move(name)) {}

  Place operator[](std::string_view key) const;
  Place operator[](std::size_t index) const;

  // Fails with "<place> must be <expected>, but is <found>". `found` is a label, a number, a string or a vector.
  [[noreturn]] void reject(const Value& found, const Phrase& expected, Fields fields = {}) const;
  // Fails with "<place> is required: give <expected>".
  [[noreturn]] void demand(const Phrase& expected, Fields fields = {}) const;
  // Refuses a key of this object that is none of `names`, and suggests the nearest.
  void allow(std::string_view key, std::span<const std::string> names) const;
  // Refuses two keys of this object that exclude each other, if `both` were given.
  void forbid(bool both, std::string_view first, std::string_view second) const;
};

}  // namespace bayeskit
