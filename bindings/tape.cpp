#include "tape.hpp"

#include <cstring>

namespace bayeskit::bindings {
namespace {

enum class Tag : std::uint8_t { null, no, yes, number, string, list, numbers, typed_numbers, object };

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

}  // namespace

Value read_tape(const char*& cursor) {
  const auto tag = take<Tag>(cursor);
  if (tag == Tag::null) return {};
  if (tag == Tag::no || tag == Tag::yes) return tag == Tag::yes;
  if (tag == Tag::number) return take<double>(cursor);
  if (tag == Tag::string) return take_string(cursor);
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
