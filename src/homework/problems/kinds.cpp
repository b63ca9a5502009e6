#include "homework/problems/kinds.hpp"

#include <algorithm>
#include <array>

namespace bayeskit::homework {
namespace {

struct Kind {
  std::string_view name;
  Worksheet (*work)(const Input& problem, const Detail& detail);
};

constexpr std::array kinds{
    Kind{"classify", work_classify}, Kind{"estimate", work_estimate}, Kind{"derivation", work_derivation},
    Kind{"given", work_given},       Kind{"letters", work_letters},
};

Builder builder_of(const Kind& kind, const Input& problem) {
  return [&kind, problem](const Detail& detail) {
    Worksheet sheet = kind.work(problem, detail);
    for (Convention& convention : sheet.conventions) {
      if (!convention.work)
        convention.work = builder_of(kind, {Value(problem.value()).set("options", convention.options), problem.path()});
    }
    return sheet;
  };
}

}  // namespace

Problem read_problem(const Input& problem) {
  if (!problem) problem.reject({"an object with a kind", "带有 kind 的对象"});
  std::vector<std::string_view> names;
  names.reserve(kinds.size());
  for (const Kind& kind : kinds) names.push_back(kind.name);
  const Kind& kind = kinds.at(problem["kind"].choice(names));
  const bool is_strict = problem["rounding"] && problem["rounding"].choice({"textbook", "strict"}) == 1;
  return {builder_of(kind, {without(problem.value(), {"rounding"}), problem.path()}), is_strict};
}

Value without(const Value& object, Input::Names keys) {
  Value result = Value::object();
  for (std::size_t i = 0; i < object.keys().size(); ++i) {
    if (std::ranges::find(keys, object.keys()[i]) == keys.end()) result.append(object.keys()[i], object.at(i));
  }
  return result;
}

}  // namespace bayeskit::homework
