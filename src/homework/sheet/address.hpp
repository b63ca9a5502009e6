#pragma once

#include <array>

#include "homework/sheet/worksheet.hpp"

namespace bayeskit::homework {

// Names steps, as { step, class, column, value, parameter }. A field that is left out fits anything.
class Address {
 public:
  // Further fields are allowed only if a prompt or an answer has them, so that either can be passed as it is.
  explicit Address(const Input& input);
  explicit Address(const Step& step);

  // The steps that fit. The solution's own come alone, where there are any.
  [[nodiscard]] std::vector<Index> all(const Worksheet& sheet) const;
  // The one step that is meant, if it is clear.
  [[nodiscard]] std::optional<Index> find(const Worksheet& sheet) const;
  [[nodiscard]] Index require(const Worksheet& sheet) const;
  [[noreturn]] void refuse(const Worksheet& sheet) const;

  [[nodiscard]] Value fields() const;

 private:
  using Parts = std::array<std::string, 5>;
  [[nodiscard]] std::vector<Index> fitting(const Worksheet& sheet, std::size_t parts) const;

  std::string path_;
  std::array<Value, 5> given_;
  Parts parts_;
};

// Such as "likelihood Yes Color".
std::string key_of(const Step& step);

// Half-width, lower case and trimmed, as names are compared when nothing matches exactly.
std::string loosely(std::string_view name);

// A worksheet that has every step that these addresses name, if any has.
Worksheet work_for(const Input& problem, std::span<const Address> addresses, Detail detail);

}  // namespace bayeskit::homework
