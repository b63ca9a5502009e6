#include "tape.hpp"

#include <cstring>

namespace bayeskit::bindings {
namespace {

enum class Tag : std::uint8_t { null, no, yes, number, string, list, numbers, typed_numbers, object, strings };

// A long list of strings, such as a vocabulary, crosses as one with a zero byte after each.
constexpr std::size_t many_strings = 64;

template <class Item>
Item take(const char*& cursor) {
  Item item{};
  std::memcpy(&item, cursor, sizeof item);
  cursor += sizeof item;
  return item;
}

std::string_view take_string(const char*& cursor) {
  const auto size = take<std::uint32_t>(cursor);
  cursor += size;
  return {cursor - size, size};
}

template <class Item>
void put(Item item, std::string& tape) {
  tape.append(reinterpret_cast<const char*>(&item), sizeof item);
}

void put_string(std::string_view string, std::string& tape) {
  put(static_cast<std::uint32_t>(string.size()), tape);
  tape += string;
}

Value take_strings(const char*& cursor) {
  std::vector<std::string> strings;
  strings.reserve(take<std::uint32_t>(cursor));
  const std::string_view joined = take_string(cursor);
  for (const char* at = joined.data(); at < cursor;) at += strings.emplace_back(at).size() + 1;
  return strings;
}

// Says whether the strings could be told apart again. If not, it writes nothing.
bool put_strings(std::span<const std::string> strings, std::string& tape) {
  std::size_t bytes = 0;
  for (const std::string& string : strings) {
    if (std::strlen(string.c_str()) != string.size()) return false;
    bytes += string.size() + 1;
  }
  put(Tag::strings, tape);
  put(static_cast<std::uint32_t>(strings.size()), tape);
  put(static_cast<std::uint32_t>(bytes), tape);
  for (const std::string& string : strings) tape.append(string.c_str(), string.size() + 1);
  return true;
}

}  // namespace

Value read_tape(const char*& cursor) {
  const auto tag = take<Tag>(cursor);
  if (tag == Tag::null) return {};
  if (tag == Tag::no || tag == Tag::yes) return tag == Tag::yes;
  if (tag == Tag::number) return take<double>(cursor);
  if (tag == Tag::string) return take_string(cursor);
  if (tag == Tag::strings) return take_strings(cursor);
  const auto size = take<std::uint32_t>(cursor);
  if (tag == Tag::numbers) {
    std::vector<double> numbers(size);
    std::memcpy(numbers.data(), cursor, size * sizeof(double));
    cursor += size * sizeof(double);
    return numbers;
  }
  Value result = tag == Tag::list ? Value::list() : Value::object();
  for (std::uint32_t i = 0; i < size; ++i) {
    if (tag == Tag::list) {
      result.push(read_tape(cursor));
    } else {
      const std::string_view key = take_string(cursor);
      result.append(key, read_tape(cursor));
    }
  }
  return result;
}

void write_tape(const Value& value, Language language, std::string& tape) {
  if (value.is_null()) return put(Tag::null, tape);
  if (value.is_boolean()) return put(value.boolean() ? Tag::yes : Tag::no, tape);
  if (value.is_number()) {
    put(Tag::number, tape);
    return put(value.number(), tape);
  }
  if (!value.is_list() && !value.is_object()) {
    put(Tag::string, tape);
    return put_string(value.string(language), tape);
  }
  if (value.strings().size() >= many_strings && put_strings(value.strings(), tape)) return;
  const Tag packed = value.kind() == Value::Kind::numbers ? Tag::numbers : Tag::typed_numbers;
  const Tag nested = value.is_object() ? Tag::object : Tag::list;
  put(value.is_numbers() ? packed : nested, tape);
  put(static_cast<std::uint32_t>(value.size()), tape);
  if (value.is_numbers()) {
    tape.append(reinterpret_cast<const char*>(value.numbers().data()), value.numbers().size_bytes());
    return;
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value.is_object()) put_string(value.keys()[i], tape);
    write_tape(value.at(i), language, tape);
  }
}

}  // namespace bayeskit::bindings
