#include "support/value.hpp"

#include <algorithm>

namespace bayeskit {

struct Value::Body {
  Text text;
  std::vector<double> numbers;
  std::vector<Value> items;
  std::vector<std::string> strings;  // an object's keys, or the items of Kind::strings
};

Value::Value() = default;
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

Value::Value(Kind kind) : kind_(kind), body_(std::make_shared<Body>()) {}
Value::Value(std::nullptr_t) {}
Value::Value(bool boolean) : kind_(Kind::boolean), number_(boolean ? 1 : 0) {}
Value::Value(double number) : kind_(Kind::number), number_(number) {}
Value::Value(const char* string) : Value(std::string_view(string)) {}
Value::Value(const std::string& string) : Value(std::string_view(string)) {}
Value::Value(std::string_view string) : Value(Kind::string) { body_->text.english = string; }
Value::Value(const Text& text) : Value(Kind::text) { body_->text = text; }
Value::Value(std::vector<double> numbers) : Value(Kind::numbers) { body_->numbers = std::move(numbers); }
Value::Value(std::vector<std::string> strings) : Value(Kind::strings) { body_->strings = std::move(strings); }

Value Value::list(std::initializer_list<Value> items) {
  Value result(Kind::list);
  for (const Value& item : items) result.push(item);
  return result;
}

Value Value::object(Fields fields) {
  Value result(Kind::object);
  result.body_->strings.reserve(fields.size());
  result.body_->items.reserve(fields.size());
  for (const Field& field : fields) result.append(field.key, field.value);
  return result;
}

Value Value::typed(std::vector<double> numbers) {
  Value result(std::move(numbers));
  result.kind_ = Kind::typed_numbers;
  return result;
}

const Value::Body& Value::body() const {
  static const Body empty;
  return body_ ? *body_ : empty;
}

Value::Body& Value::own_body() {
  if (body_.use_count() != 1) body_ = std::make_shared<Body>(body());
  return *body_;
}

const std::string& Value::string(Language language) const {
  return body().text.in(kind_ == Kind::text ? language : Language::english);
}

std::span<const double> Value::numbers() const { return body().numbers; }
std::span<const std::string> Value::strings() const {
  return std::span(body().strings).first(kind_ == Kind::strings ? size() : 0);
}
std::span<const std::string> Value::keys() const { return std::span(body().strings).first(is_object() ? size() : 0); }

std::size_t Value::size() const {
  if (kind_ == Kind::strings) return body().strings.size();
  return is_numbers() ? body().numbers.size() : body().items.size();
}

Value Value::at(std::size_t index) const {
  if (index >= size()) return {};
  if (kind_ == Kind::strings) return body().strings[index];
  return is_numbers() ? Value(body().numbers[index]) : body().items[index];
}

Value Value::get(std::string_view key) const {
  const auto names = keys();
  const auto found = std::ranges::find(names, key);
  return found == names.end() ? Value() : at(static_cast<std::size_t>(found - names.begin()));
}

Value& Value::push(const Value& item) {
  Body& own = own_body();
  for (const double number : own.numbers) own.items.emplace_back(number);
  for (const std::string& string : own.strings) own.items.emplace_back(string);
  own.numbers.clear();
  own.strings.clear();
  kind_ = Kind::list;
  own.items.push_back(item);
  return *this;
}

Value& Value::append(std::string_view key, const Value& item) {
  Body& own = own_body();
  kind_ = Kind::object;
  own.strings.emplace_back(key);
  own.items.push_back(item);
  return *this;
}

Value& Value::set(std::string_view key, const Value& item) {
  Body& own = own_body();
  const auto found = std::ranges::find(own.strings, key);
  if (found == own.strings.end()) return append(key, item);
  own.items[static_cast<std::size_t>(found - own.strings.begin())] = item;
  return *this;
}

Value& Value::assign(const Value& object) {
  for (std::size_t i = 0; i < object.keys().size(); ++i) set(object.keys()[i], object.at(i));
  return *this;
}

std::string Value::spelled(Language language) const {
  if (is_null()) return "null";
  if (is_boolean()) return boolean() ? "true" : "false";
  if (is_number()) return format_number(number_);
  if (is_object()) {
    // A quantity reads as its fraction, or as a short decimal.
    if (get("exact").is_string()) return get("exact").string();
    return get("value").is_number() ? format_number(get("value").number(), 6) : "{…}";
  }
  if (!is_list()) return string(language);
  constexpr std::size_t most_items = 12;
  std::string joined;
  for (std::size_t i = 0; i < std::min(size(), most_items); ++i) {
    if (i > 0) joined += language == Language::chinese ? "、" : ", ";
    joined += at(i).spelled(language);
  }
  return size() > most_items ? joined + " …" : joined;
}

bool Value::operator==(const Value& other) const {
  if (kind_ != other.kind_ && !(is_list() && other.is_list())) return false;
  if (number_ != other.number_ || string() != other.string() || size() != other.size()) return false;
  for (std::size_t i = 0; i < size(); ++i) {
    if (at(i) != (is_object() ? other.get(keys()[i]) : other.at(i))) return false;
  }
  return true;
}

}  // namespace bayeskit
