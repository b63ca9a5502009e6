#include "homework/problems/kinds.hpp"

#include <algorithm>
#include <array>

#include "homework/problems/classify_problem.hpp"
#include "homework/problems/counts_problem.hpp"
#include "homework/problems/derivation/problem.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

struct Kind {
  std::string_view name;
  Worksheet (*work)(const Input& problem, const Detail& detail);
};

Worksheet work_classify(const Input& problem, const Detail& detail) {
  problem.allow({"kind", "table", "options", "query"});
  Value fields = without(problem.value(), {"kind"});
  if (fields.get("options").is_object()) fields.set("options", without(fields.get("options"), {"language"}));
  auto posed = typed<ClassifyProblem>({fields, problem.path()});
  posed.place = problem.path();
  return work(posed, detail);
}

template <class Posed>
Worksheet work_formulas(const Input& problem, const Detail& detail) {
  auto posed = typed<Posed>({without(problem.value(), {"kind"}), problem.path()});
  posed.place = problem.path();
  return work(posed, detail);
}

constexpr std::array kinds{
    Kind{"classify", work_classify},
    Kind{"estimate", work_estimate},
    Kind{"derivation", work_formulas<DerivationProblem>},
    Kind{"given", work_given},
    Kind{"counts", work_formulas<CountsProblem>},
    Kind{"letters", work_formulas<LettersProblem>},
};

Builder builder_of(const Kind& kind, const Input& problem) {
  return [&kind, problem](const Detail& detail) {
    Worksheet sheet = kind.work(problem, detail);
    for (Convention& convention : sheet.conventions) {
      if (!convention.work)
        convention.work = builder_of(kind, {amended(problem.value(), convention.changes), problem.path()});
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

Value amended(const Value& problem, const Value& changes) {
  if (changes.size() == 0) return problem;
  Value options = problem.get("options");
  for (const std::string& key : changes.keys())
    options = changes.get(key).is_null() ? without(options, {key}) : options.set(key, changes.get(key));
  return Value(problem).set("options", options);
}

Value without(const Value& object, Input::Names keys) {
  Value result = Value::object();
  for (std::size_t i = 0; i < object.keys().size(); ++i) {
    if (std::ranges::find(keys, object.keys()[i]) == keys.end()) result.append(object.keys()[i], object.at(i));
  }
  return result;
}

}  // namespace bayeskit::homework
