#pragma once

#include "homework/sheet/worksheet.hpp"
#include "support/place.hpp"

namespace bayeskit::homework {

// Names steps. A part that is missing fits anything.
struct Address {
  std::string step;
  Label label{};  // the class
  Label column{};
  Label parameter{};
  Label of{};
  Label level{};  // a value of the column, or a word
  Place place = "step";

  // The steps that fit. The solution's own come alone, where there are any.
  [[nodiscard]] std::vector<Index> all(const Worksheet& sheet) const;
  // The one step that is meant, if it is clear.
  [[nodiscard]] std::optional<Index> find(const Worksheet& sheet) const;
  [[nodiscard]] Index require(const Worksheet& sheet) const;
  [[noreturn]] void refuse(const Worksheet& sheet) const;
};

struct TypedAnswer {
  Address address;
  std::string text;
};

Address address_of(const Step& step);

// Such as "likelihood Yes Color".
std::string key_of(const Step& step);

// Half-width, lower case and trimmed, as names are compared when nothing matches exactly.
std::string loosely(std::string_view name);

}  // namespace bayeskit::homework
