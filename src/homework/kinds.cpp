#include "homework/kinds.hpp"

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

}  // namespace

Worksheet work(const Input& problem, const Detail& detail) {
  if (!problem) problem.reject({"an object with a kind", "带有 kind 的对象"});
  std::vector<std::string_view> names;
  names.reserve(kinds.size());
  for (const Kind& kind : kinds) names.push_back(kind.name);
  Worksheet sheet = kinds.at(problem["kind"].choice(names)).work(problem, detail);
  sheet.has_tables = detail.tables;
  return sheet;
}

Worksheet work(const Input& problem, const Convention& convention, const Detail& detail) {
  if (convention.work) return convention.work();
  Value changed = problem.value();
  return work({changed.set("options", convention.options), problem.path()}, detail);
}

}  // namespace bayeskit::homework
