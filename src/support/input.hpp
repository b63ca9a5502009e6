#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/message.hpp"

namespace bayeskit {

// A caller's value together with its place, such as `options.prior.alpha`. Every reader checks, and a failure names
// the place, the value and what was expected. null and undefined count as absent.
class Input {
 public:
  using Names = std::initializer_list<std::string_view>;

  Input(Value value, std::string path = "");

  [[nodiscard]] const Value& value() const { return value_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  explicit operator bool() const { return !value_.is_null(); }

  // A field of an object. Every field of an absent object is absent.
  Input operator[](std::string_view key) const;
  [[nodiscard]] std::span<const std::string> keys() const;
  [[nodiscard]] Input field(std::size_t index) const;  // the field called keys()[index]
  [[nodiscard]] std::vector<Input> items() const;

  // Refuses any other key, and suggests the nearest of these.
  void allow(Names keys) const;
  void allow(std::span<const std::string_view> keys) const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;  // finite
  [[nodiscard]] double non_negative() const;
  [[nodiscard]] double positive() const;
  [[nodiscard]] double probability() const;
  [[nodiscard]] std::size_t integer(std::size_t least, std::size_t most) const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] std::vector<std::string> strings() const;
  [[nodiscard]] std::vector<double> numbers() const;  // all finite

  // The position of this string among `choices`, which callers order like their enum.
  [[nodiscard]] std::size_t choice(Names choices) const;
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices) const;

  // Fails with "<place> must be <expected>, but is <value>".
  [[noreturn]] void reject(const Phrase& expected, Fields fields = {}) const;

 private:
  [[nodiscard]] std::string path_of(std::string_view key) const;

  Value value_;
  std::string path_;
};

// Ignores ASCII case.
std::size_t edit_distance(std::string_view from, std::string_view to);

// "Did you mean …?" when one of `names` is a near miss for `name`, and otherwise a list of them all.
Text suggest(std::string_view name, std::span<const std::string_view> names);

}  // namespace bayeskit
