#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/input.hpp"

// The converter's tables, and the two functions that follow them. convert.hpp builds the tables at compile time.
namespace bayeskit::convert {

// What a field list may say of a field. They combine with |.
enum Flag : std::uint8_t {
  defaulted = 1,      // when it is absent from the input, the struct's own initialiser stands
  omitted = 2,        // its key is left out of the output where it would be null
  null_if_empty = 4,  // an empty vector or map is written as null
  float64 = 8,        // a vector of doubles is written as a Float64Array
  flat = 16,          // a struct or a tagged variant whose keys belong to the object around it
};

// The kinds of JavaScript value, as a set.
enum Kinds : std::uint8_t { booleans = 1, numbers = 2, strings = 4, arrays = 8, objects = 16, anything = 31 };

struct Type;

// A struct's field, a variant's alternative, an enum's value, or the item of a container.
struct Member {
  const char* key = "";
  const Type* type = nullptr;
  std::uint16_t offset = 0;
  std::uint8_t flags = 0;
};

// The items of a container, or the alternative that a variant holds.
struct Contents {
  const void* data;
  std::size_t count;  // for a variant, the alternative's position
};

// One C++ type, for reading or for writing. A table has only its own direction's functions, so the other's never link.
struct Type {
  enum class Form : std::uint8_t { leaf, enumeration, record, optional, list, map, variant };

  Form form = Form::leaf;
  std::uint8_t kinds = anything;
  std::uint16_t size = 0;  // in bytes, of an enum or of a container's item
  std::span<const Member> members{};
  const char* tag = nullptr;  // the key that names a variant's alternative. Without one, the kind of value decides

  void (*read)(const Input& input, void* object) = nullptr;
  // Gives a container so many items, or a variant that alternative, and returns their address.
  void* (*make)(void* object, std::size_t count) = nullptr;

  Value (*write)(const void* object) = nullptr;
  Contents (*open)(const void* object) = nullptr;
};

void read_as(const Type& type, const Input& input, void* object);
Value write_as(const Type& type, const void* object, std::uint8_t flags = 0);

}  // namespace bayeskit::convert
