#include "support/message.hpp"

#include <algorithm>

namespace bayeskit {
namespace {

// A message may quote a user's cell, which can be a whole book.
std::string clipped(std::string text) {
  std::size_t length = 200;
  if (text.size() <= length) return text;
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
  text.resize(length);
  return text + "…";
}

std::string fill(std::string_view pattern, Fields fields, Language language, bool clip) {
  std::string result;
  for (auto open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    result += pattern.substr(0, open);
    pattern.remove_prefix(open + 1);
    const std::string_view name = pattern.substr(0, pattern.find('}'));
    const Field* field = std::ranges::find(fields, name, &Field::key);
    if (field == fields.end() || name.size() == pattern.size()) {
      result += '{';
      continue;
    }
    const std::string spelled = field->value.spelled(language);
    result += clip && field->value.is_string() ? clipped(spelled) : spelled;
    pattern.remove_prefix(name.size() + 1);
  }
  return result += pattern;
}

Text fill(const Phrase& phrase, Fields fields, bool clip) {
  return {fill(phrase.english, fields, Language::english, clip), fill(phrase.chinese, fields, Language::chinese, clip)};
}

}  // namespace

Text say(const Phrase& phrase, Fields fields) { return fill(phrase, fields, false); }

Note note(const Message& message, Fields details) {
  return {message.code, fill({message.english, message.chinese}, details, true), Value::object(details)};
}

void fail(const Message& message, Fields details) { throw Error(note(message, details)); }

Value to_value(const Note& note) {
  return Value::object({{"code", note.code}, {"message", note.message}}).assign(note.details);
}

}  // namespace bayeskit
