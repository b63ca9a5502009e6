#include "tape.hpp"

#include <cstring>
#include <utility>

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

Value take_strings(const char*& cursor) {
  std::vector<std::string> strings;
  strings.reserve(take<std::uint32_t>(cursor));
  const std::string_view joined = take_string(cursor);
  for (const char* at = joined.data(); at < cursor;) at += strings.emplace_back(at).size() + 1;
  return strings;
}

// Appending to a string is a call to memcpy, which for a few bytes costs several times the copy. So the tape grows in
// large steps, and small items are stored straight into it.
class Writer {
 public:
  Writer(Language language, std::string& tape) : language_(language), tape_(tape) {}

  void write(const Value& value) {
    if (value.is_null()) return put(Tag::null);
    if (value.is_boolean()) return put(value.boolean() ? Tag::yes : Tag::no);
    if (value.is_number()) {
      put(Tag::number);
      return put(value.number());
    }
    if (!value.is_list() && !value.is_object()) {
      put(Tag::string);
      return put_string(value.string(language_));
    }
    if (value.strings().size() >= many_strings && put_joined(value.strings())) return;
    const Tag packed = value.kind() == Value::Kind::numbers ? Tag::numbers : Tag::typed_numbers;
    const Tag nested = value.is_object() ? Tag::object : Tag::list;
    const std::size_t size = value.size();
    put(value.is_numbers() ? packed : nested);
    put(static_cast<std::uint32_t>(size));
    if (value.is_numbers()) return put_bytes(value.numbers().data(), value.numbers().size_bytes());
    const std::span<const std::string> keys = value.keys();
    for (std::size_t i = 0; i < size; ++i) {
      if (!keys.empty()) put_string(keys[i]);
      write(value.at(i));
    }
  }

 private:
  char* room_for(std::size_t bytes) {
    if (bytes > tape_.size() - end_) tape_.resize(end_ + end_ / 2 + bytes);
    return tape_.data() + std::exchange(end_, end_ + bytes);
  }

  template <class Item>
  void put(Item item) {
    std::memcpy(room_for(sizeof item), &item, sizeof item);
  }

  void put_bytes(const void* bytes, std::size_t size) { std::memcpy(room_for(size), bytes, size); }

  void put_string(std::string_view string) {
    put(static_cast<std::uint32_t>(string.size()));
    put_bytes(string.data(), string.size());
  }

  // Writes nothing, and says so, if the strings could not be told apart again.
  bool put_joined(std::span<const std::string> strings) {
    std::size_t bytes = 0;
    for (const std::string& string : strings) {
      if (std::strlen(string.c_str()) != string.size()) return false;
      bytes += string.size() + 1;
    }
    put(Tag::strings);
    put(static_cast<std::uint32_t>(strings.size()));
    put(static_cast<std::uint32_t>(bytes));
    for (const std::string& string : strings) put_bytes(string.c_str(), string.size() + 1);
    return true;
  }

  Language language_;
  std::string& tape_;
  std::size_t end_ = 0;
};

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

void write_tape(const Value& value, Language language, std::string& tape) { Writer(language, tape).write(value); }

}  // namespace bayeskit::bindings
