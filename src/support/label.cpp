#include "support/label.hpp"

namespace bayeskit {

std::string Label::spelled() const { return kind == Kind::string ? string : to_value(*this).spelled(); }

Value to_value(const Label& label) {
  if (label.kind == Label::Kind::string) return label.string;
  if (label.kind == Label::Kind::boolean) return label.number != 0;
  return label.is_missing() ? Value() : Value(label.number);
}

Label label_of(const Value& value) {
  if (value.is_string()) return value.string();
  if (value.is_boolean()) return value.boolean();
  return value.is_number() ? Label(value.number()) : Label();
}

Label detail_of(const Note& note, std::string_view key) { return label_of(note.details.get(key)); }

}  // namespace bayeskit
