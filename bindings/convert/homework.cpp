#include "convert/homework.hpp"

namespace bayeskit::convert {

homework::Address read_address(const Input& input) {
  input.allow({"step",    "class", "column",    "parameter", "of",         "value",      "answer",  "key",
               "name",    "title", "latex",     "input",     "choices",    "notation",   "decimal", "quantity",
               "working", "rows",  "totalRows", "uses",      "hints",      "count",      "total",   "pseudoCount",
               "levels",  "tie",   "none",      "marks",     "supplement", "explanation"});
  const auto part = [&](std::string_view key) {
    const Input field = input[key];
    if (field.value().is_list() || field.value().is_object()) field.reject({"a name", "名称"});
    return label_of(field.value());
  };
  return {input["step"].string(), part("class"), part("column"), part("parameter"), part("of"),
          part("value"),          input.path()};
}

std::string typed_text(const Input& answer) {
  const Value& value = answer.value();
  if (!answer || value.is_list() || value.is_object()) answer.reject({"a string or a number", "字符串或数"});
  return value.spelled();
}

homework::TypedAnswer read_answer(const Input& answer) {
  return {read<homework::Address>(answer), typed_text(answer["answer"])};
}

}  // namespace bayeskit::convert
