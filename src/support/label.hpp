#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/message.hpp"

namespace bayeskit {

// A class, a level or one observation, with the type that the caller gave it: 1, "1" and true differ.
struct Label {
  enum class Kind : std::uint8_t { missing, boolean, number, string };

  Kind kind = Kind::missing;
  double number = 0;  // 0 or 1 for a boolean
  std::string string;

  Label() = default;
  Label(bool given) : kind(Kind::boolean), number(given ? 1 : 0) {}
  Label(double given) : kind(Kind::number), number(given) {}
  template <std::integral Integer>
  Label(Integer given) : Label(static_cast<double>(given)) {}
  Label(std::string_view given) : kind(Kind::string), string(given) {}
  Label(const char* given) : Label(std::string_view(given)) {}
  Label(const std::string& given) : Label(std::string_view(given)) {}

  [[nodiscard]] bool is_missing() const { return kind == Kind::missing; }
  // How it reads inside a sentence, or as an object's key.
  [[nodiscard]] std::string spelled() const;

  bool operator==(const Label& other) const = default;
};

// Lets a label be a field of `say`, `note` and `fail`.
Value to_value(const Label& label);
// Missing for anything but a boolean, a number or a string.
Label label_of(const Value& value);
// One field of a note, such as an error's `position`. Missing if the note has no such scalar.
Label detail_of(const Note& note, std::string_view key);

template <class Item>
struct Keyed {
  std::string name;
  Item value;
};

// Items by name, in the caller's order. JavaScript sees an object.
template <class Item>
using ByName = std::vector<Keyed<Item>>;

// An empty item where none has this name.
template <class Item>
const Item& item_named(const ByName<Item>& items, std::string_view name) {
  static const Item none{};
  for (const Keyed<Item>& each : items) {
    if (each.name == name) return each.value;
  }
  return none;
}

}  // namespace bayeskit
