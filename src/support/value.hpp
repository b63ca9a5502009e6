#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace bayeskit {

struct Field;
using Fields = std::initializer_list<Field>;

// JSON-like data: options and problems on the way in, results on the way out. Copies share their contents until
// one of them changes. A type converts to it by having a `to_value` overload.
class Value {
 public:
  enum class Kind : std::uint8_t {
    null,
    boolean,
    number,
    string,
    text,  // bilingual, and a string once it reaches the caller
    list,
    strings,        // a list held as strings, which spares a vocabulary a Value for each word
    numbers,        // a list held as doubles
    typed_numbers,  // the same, and a Float64Array once it reaches the caller
    object,
  };

  Value();
  Value(std::nullptr_t);
  Value(bool boolean);
  Value(double number);
  template <std::integral Integer>
  Value(Integer number) : Value(static_cast<double>(number)) {}
  Value(const char* string);
  Value(std::string_view string);
  Value(const std::string& string);
  Value(const Text& text);
  Value(std::vector<double> numbers);
  Value(std::vector<std::string> strings);
  template <class Item>
  Value(const std::vector<Item>& items) : Value(list()) {
    for (const Item& item : items) push(item);
  }
  template <class Item>
  Value(const std::optional<Item>& item) : Value(item ? Value(*item) : Value()) {}
  template <class Convertible>
    requires requires(const Convertible& item) { to_value(item); }
  Value(const Convertible& item) : Value(to_value(item)) {}

  // Out of line, because results are built in many places and the module's size counts.
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  static Value list(std::initializer_list<Value> items = {});
  static Value object(Fields fields = {});
  static Value typed(std::vector<double> numbers);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
  [[nodiscard]] bool is_boolean() const { return kind_ == Kind::boolean; }
  [[nodiscard]] bool is_number() const { return kind_ == Kind::number; }
  [[nodiscard]] bool is_string() const { return kind_ == Kind::string; }
  [[nodiscard]] bool is_numbers() const { return kind_ == Kind::numbers || kind_ == Kind::typed_numbers; }
  [[nodiscard]] bool is_list() const { return kind_ == Kind::list || kind_ == Kind::strings || is_numbers(); }
  [[nodiscard]] bool is_object() const { return kind_ == Kind::object; }

  // These never fail: the wrong kind gives zero or something empty. `Input` is the reader that checks.
  [[nodiscard]] double number() const { return number_; }
  [[nodiscard]] bool boolean() const { return number_ != 0; }
  [[nodiscard]] const std::string& string(Language language = Language::english) const;
  [[nodiscard]] std::span<const double> numbers() const;
  [[nodiscard]] std::span<const std::string> strings() const;
  [[nodiscard]] std::span<const std::string> keys() const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Value at(std::size_t index) const;  // a list's item, or the value of keys()[index]
  [[nodiscard]] Value get(std::string_view key) const;

  Value& push(const Value& item);
  Value& set(std::string_view key, const Value& item);
  Value& append(std::string_view key, const Value& item);  // `set` for a key known to be new, in constant time
  Value& assign(const Value& object);                      // sets every field of `object`

  // How it reads inside a sentence, or as an object's key.
  [[nodiscard]] std::string spelled(Language language = Language::english) const;

  bool operator==(const Value& other) const;

 private:
  struct Body;
  explicit Value(Kind kind);
  [[nodiscard]] const Body& body() const;
  Body& own_body();

  Kind kind_ = Kind::null;
  double number_ = 0;
  std::shared_ptr<Body> body_;
};

struct Field {
  std::string_view key;
  Value value;
};

}  // namespace bayeskit
