#include "homework/problems/kinds.hpp"

#include <array>

#include "homework/sheet/verdicts.hpp"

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

constexpr Phrase strict_rule{"Round no intermediate result that you do not write down.",
                             "没有写出的中间结果不得舍入。"};

bool asks_for_strict_rounding(const Input& problem) {
  return problem["rounding"] && problem["rounding"].choice({"textbook", "strict"}) == 1;
}

}  // namespace

Worksheet work(const Input& problem, const Detail& detail) {
  if (!problem) problem.reject({"an object with a kind", "带有 kind 的对象"});
  std::vector<std::string_view> names;
  names.reserve(kinds.size());
  for (const Kind& kind : kinds) names.push_back(kind.name);
  const Kind& kind = kinds.at(problem["kind"].choice(names));
  const bool is_strict = asks_for_strict_rounding(problem);
  Worksheet sheet = kind.work({without(problem.value(), {"rounding"}), problem.path()}, detail);
  sheet.has_tables = detail.tables;
  sheet.is_strict = is_strict;
  if (!detail.prose) return sheet;
  for (const Note& doubt : sheet.doubts) add_sentence(sheet.question, doubt.message);
  if (is_strict) add_sentence(sheet.question, say(strict_rule));
  return sheet;
}

Worksheet work(const Input& problem, const Convention& convention, const Detail& detail) {
  Value changed = problem.value();
  if (!convention.options.is_null()) changed.set("options", convention.options);
  if (!convention.work) return work({changed, problem.path()}, detail);
  Worksheet sheet = convention.work(detail);
  sheet.is_strict = asks_for_strict_rounding(problem);
  return sheet;
}

}  // namespace bayeskit::homework
