#include "convert/homework.hpp"

namespace bayeskit {

template <>
homework::Address typed<homework::Address>(const Input& input) {
  input.allow({"step",      "class", "column", "parameter", "of",       "value",       "answer",   "key",     "name",
               "title",     "latex", "input",  "choices",   "notation", "decimal",     "quantity", "working", "rows",
               "totalRows", "uses",  "hints",  "count",     "total",    "pseudoCount", "levels",   "tie",     "none"});
  const auto part = [&](std::string_view key) {
    const Input field = input[key];
    if (field.value().is_list() || field.value().is_object()) field.reject({"a name", "名称"});
    return label_of(field.value());
  };
  return {input["step"].string(), part("class"), part("column"), part("parameter"), part("of"),
          part("value"),          input.path()};
}

// For assignments.
BAYESKIT_WRITES(homework::Address)
BAYESKIT_WRITES(homework::Prompt)
BAYESKIT_WRITES(homework::Feedback)

}  // namespace bayeskit
