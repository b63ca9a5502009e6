#pragma once

#include <array>
#include <bit>
#include <boost/preprocessor/punctuation/remove_parens.hpp>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "convert/leaves.hpp"

// A field is found by its offset, which Clang and GCC give for any struct without a virtual base.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

// Structs to and from JavaScript, by field lists. docs/architecture.md shows how to write one.
namespace bayeskit::convert {

static_assert(std::endian::native == std::endian::little, "an enum of any size is copied as the low bytes of a size_t");

template <class Item, bool Reads>
struct Table {
  static const Type type;
};

// What the macros below specialise.
template <class Item, bool Reads>
struct Listed {};

// A field's name in camel case.
template <std::size_t Size>
struct Key {
  std::array<char, Size> text{};

  consteval Key(const char (&name)[Size]) {
    for (std::size_t from = 0, to = 0; from < Size; ++from) {
      text[to++] = name[from] == '_' ? static_cast<char>(name[++from] & ~0x20) : name[from];
    }
  }
};

template <Key Name>
constexpr Member field(const Type& type, std::size_t offset, unsigned flags = 0, const char* key = Name.text.data()) {
  return {key, &type, static_cast<std::uint16_t>(offset), static_cast<std::uint8_t>(flags)};
}

template <class Item, bool Reads, std::size_t Offset = 0>
constexpr std::array only_member{Member{"", &Table<Item, Reads>::type, Offset}};

template <class Item, bool Reads>
struct Builder {
  static constexpr Type build() {
    if constexpr (std::is_enum_v<Item>) {
      return {Type::Form::enumeration, strings, sizeof(Item), Listed<Item, Reads>::members};
    } else if constexpr (requires { Listed<Item, Reads>::members; }) {
      return {Type::Form::record, objects, 0, Listed<Item, Reads>::members};
    } else if constexpr (std::is_empty_v<Item>) {
      return {Type::Form::record, objects};
    } else if constexpr (Reads) {
      return {.kinds = Leaf<Item>::kinds,
              .read = [](const Input& input, void* to) { *static_cast<Item*>(to) = Leaf<Item>::read(input); }};
    } else {
      return {.kinds = Leaf<Item>::kinds, .write = [](const void* from) -> Value {
                const Item& item = *static_cast<const Item*>(from);
                if constexpr (requires { Leaf<Item>::write(item); }) {
                  return Leaf<Item>::write(item);
                } else {
                  return item;
                }
              }};
    }
  }
};

template <class Item, bool Reads>
struct Builder<std::optional<Item>, Reads> {
  static constexpr Type build() {
    Type type{Type::Form::optional, anything, 0, only_member<Item, Reads>};
    if constexpr (Reads) {
      type.make = [](void* to, std::size_t) -> void* { return &static_cast<std::optional<Item>*>(to)->emplace(); };
    } else {
      type.open = [](const void* from) {
        const auto& item = *static_cast<const std::optional<Item>*>(from);
        return item ? Contents{&*item, 1} : Contents{};
      };
    }
    return type;
  }
};

template <class Item, bool Reads>
constexpr Type vector_type(Type::Form form, Kinds kinds, std::span<const Member> item) {
  using Items = std::vector<Item>;
  Type type{form, kinds, sizeof(Item), item};
  if constexpr (Reads) {
    type.make = [](void* to, std::size_t count) -> void* { return (*static_cast<Items*>(to) = Items(count)).data(); };
  } else {
    type.open = [](const void* from) {
      return Contents{static_cast<const Items*>(from)->data(), static_cast<const Items*>(from)->size()};
    };
  }
  return type;
}

template <class Item, bool Reads>
  requires(!std::is_same_v<Item, double>)
struct Builder<std::vector<Item>, Reads> {
  static constexpr Type build() { return vector_type<Item, Reads>(Type::Form::list, arrays, only_member<Item, Reads>); }
};

template <class Item, bool Reads>
struct Builder<ByName<Item>, Reads> {
  static constexpr Type build() {
    return vector_type<Keyed<Item>, Reads>(Type::Form::map, objects,
                                           only_member<Item, Reads, offsetof(Keyed<Item>, value)>);
  }
};

template <class... Items, bool Reads>
struct Builder<std::variant<Items...>, Reads> {
  using Variant = std::variant<Items...>;
  static constexpr bool is_tagged = requires { Listed<Variant, Reads>::tag; };

  template <class Item>
  static constexpr Member alternative() {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a name is a literal
    if constexpr (is_tagged) return {std::string_view(Item::name).data(), &Table<Item, Reads>::type};
    return {"", &Table<Item, Reads>::type};
  }
  static constexpr std::array<Member, sizeof...(Items)> alternatives{alternative<Items>()...};

  static constexpr Type build() {
    Type type{Type::Form::variant, is_tagged ? objects : anything, 0, alternatives};
    if constexpr (is_tagged) type.tag = Listed<Variant, Reads>::tag;
    if constexpr (Reads) {
      type.make = [](void* to, std::size_t index) {
        void* made = nullptr;
        ((made = index-- == 0 ? &static_cast<Variant*>(to)->template emplace<Items>() : made), ...);
        return made;
      };
    } else {
      type.open = [](const void* from) {
        const auto& variant = *static_cast<const Variant*>(from);
        const void* held = nullptr;
        ((held = held == nullptr ? std::get_if<Items>(&variant) : held), ...);
        return Contents{held, variant.index()};
      };
    }
    return type;
  }
};

template <class Item, bool Reads>
constinit const Type Table<Item, Reads>::type = Builder<Item, Reads>::build();

// Fails with the place of the first thing that does not fit.
template <class Item>
Item read(const Input& input) {
  Item item{};
  read_as(Table<Item, true>::type, input, &item);
  return item;
}

template <class Item>
Value write(const Item& item, std::uint8_t flags = 0) {
  return write_as(Table<Item, false>::type, &item, flags);
}

}  // namespace bayeskit::convert

// NOLINTBEGIN(bugprone-macro-parentheses)
#define BAYESKIT_MEMBER(name, ...) \
  field<#name>(Table<decltype(Self::name), Reads>::type, offsetof(Self, name) __VA_OPT__(, ) __VA_ARGS__),
#define BAYESKIT_UNPACKED(...) BAYESKIT_MEMBER(__VA_ARGS__)
#define BAYESKIT_EACH_FIELD(r, data, item) BAYESKIT_UNPACKED(BOOST_PP_REMOVE_PARENS(item))
#define BAYESKIT_EACH_NAME(r, data, name) Member{name},

// These three go in the namespace bayeskit::convert.
// Each field is `name`, `(name, flags)` or `(name, flags, "key")`. A struct without fields needs no list.
#define BAYESKIT_STRUCT(Struct, ...)                                                          \
  template <bool Reads>                                                                       \
  struct Listed<Struct, Reads> {                                                              \
    using Self = Struct;                                                                      \
    static constexpr std::array members{                                                      \
        BOOST_PP_SEQ_FOR_EACH(BAYESKIT_EACH_FIELD, , BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))}; \
  }

// The names of the values 0, 1, 2, …
#define BAYESKIT_ENUM(Enum, ...)                                                             \
  template <bool Reads>                                                                      \
  struct Listed<Enum, Reads> {                                                               \
    static constexpr std::array members{                                                     \
        BOOST_PP_SEQ_FOR_EACH(BAYESKIT_EACH_NAME, , BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))}; \
  }

// The key `key` holds an alternative's static `name`. A last alternative whose name is "" takes every other.
#define BAYESKIT_TAGGED(Variant, key)       \
  template <bool Reads>                     \
  struct Listed<Variant, Reads> {           \
    static constexpr const char* tag = key; \
  }

// NOLINTEND(bugprone-macro-parentheses)
