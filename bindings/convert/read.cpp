#include <algorithm>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "convert/type.hpp"

namespace bayeskit::convert {
namespace {

using Keys = std::vector<std::string_view>;
using enum Type::Form;

void* at(void* object, std::size_t offset) { return static_cast<char*>(object) + offset; }

// A last member without a name stands for every other string.
std::size_t choose(std::span<const Member> members, const Input& name) {
  Keys names;
  for (const Member& member : members) names.emplace_back(member.key);
  if (!names.back().empty()) return name.choice(names);
  return static_cast<std::size_t>(std::find(names.begin(), names.end() - 1, name.string()) - names.begin());
}

// Where no alternative takes this kind of value, the first says what was expected.
std::size_t choose_by_kind(std::span<const Member> members, const Value& value) {
  const unsigned kind = value.is_object()   ? objects
                        : value.is_list()   ? arrays
                        : value.is_string() ? strings
                        : value.is_number() ? numbers
                                            : booleans;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if ((members[i].type->kinds & kind) != 0) return i;
  }
  return 0;
}

void collect_keys(const Type& type, const Input& input, Keys& keys) {
  if (type.form == variant) {
    keys.emplace_back(type.tag);
    const Member& chosen = type.members[choose(type.members, input[type.tag])];
    if (*chosen.key == '\0') keys.insert(keys.end(), input.keys().begin(), input.keys().end());
    return collect_keys(*chosen.type, input, keys);
  }
  for (const Member& field : type.members) {
    if ((field.flags & flat) != 0) {
      collect_keys(*field.type, input, keys);
    } else {
      keys.emplace_back(field.key);
    }
  }
}

// A key that `outer` has is not given to a struct that lies flat in it.
void read_fields(const Type& type, const Input& input, void* object, std::span<const Member> outer = {}) {
  if (type.form == variant) {
    const std::size_t chosen = choose(type.members, input[type.tag]);
    return read_fields(*type.members[chosen].type, input, type.make(object, chosen), outer);
  }
  for (const Member& field : type.members) {
    const auto takes_key = [&](const Member& each) {
      return (each.flags & flat) == 0 && std::strcmp(each.key, field.key) == 0;
    };
    if (std::ranges::any_of(outer, takes_key)) continue;
    if ((field.flags & flat) != 0) {
      read_fields(*field.type, input, at(object, field.offset), type.members);
    } else if (const Input given = input[field.key]; given || (field.flags & defaulted) == 0) {
      read_as(*field.type, given, at(object, field.offset));
    }
  }
}

void read_items(const Type& type, const Input& input, void* object) {
  const bool is_map = type.form == map;
  if (is_map && !input) input.reject({"an object", "对象"});
  const std::vector<Input> items = is_map ? std::vector<Input>() : input.items();
  const std::size_t count = is_map ? input.keys().size() : items.size();
  void* first = type.make(object, count);
  for (std::size_t i = 0; i < count; ++i) {
    void* item = at(first, i * type.size);
    if (is_map) *static_cast<std::string*>(item) = input.keys()[i];
    read_as(*type.members[0].type, is_map ? input.field(i) : items[i], at(item, type.members[0].offset));
  }
}

}  // namespace

void read_as(const Type& type, const Input& input, void* object) {
  if (type.form == leaf) return type.read(input, object);
  if (type.form == list || type.form == map) return read_items(type, input, object);
  if (type.form == optional) {
    if (input) read_as(*type.members[0].type, input, type.make(object, 1));
  } else if (type.form == enumeration) {
    const std::size_t chosen = choose(type.members, input);
    std::memcpy(object, &chosen, type.size);
  } else if (type.form == variant && type.tag == nullptr) {
    const std::size_t chosen = choose_by_kind(type.members, input.value());
    read_as(*type.members[chosen].type, input, type.make(object, chosen));
  } else {
    // Keys come first, so that a misspelt one is not reported as a missing one.
    Keys keys;
    collect_keys(type, input, keys);
    input.allow(keys);
    read_fields(type, input, object);
  }
}

}  // namespace bayeskit::convert
