#include "homework/sheet/address.hpp"

#include <algorithm>

#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

constexpr std::array<std::string_view, 5> part_names{"step", "class", "column", "parameter", "value"};
constexpr std::size_t class_part = 1;
constexpr std::size_t level_part = 4;

Value part_of(const Step& step, std::size_t part) {
  if (part == 0) return step.kind->step;
  if (part == 1 || part == level_part) return part == 1 ? step.label : step.level;
  const std::string& name = part == 2 ? step.column : step.parameter;
  return name.empty() ? Value() : Value(name);
}

std::string spelling_of(const Step& step, std::size_t part) {
  if (part == 0) return step.kind->step;
  if (part == 2 || part == 3) return part == 2 ? step.column : step.parameter;
  const Value& value = part == 1 ? step.label : step.level;
  return value.is_null() ? "" : value.spelled();
}

// Spares the copy that `spelling_of` makes, since every step is tried for every answer.
bool has_spelling(const Step& step, std::size_t part, const std::string& spelling) {
  if (part == 2 || part == 3) return (part == 2 ? step.column : step.parameter) == spelling;
  const Value& value = part == 1 ? step.label : step.level;
  return value.is_string() ? value.string() == spelling : spelling_of(step, part) == spelling;
}

}  // namespace

std::string loosely(std::string_view name) {
  std::string result;
  for (name = unicode::trim(name); !name.empty();) {
    unicode::append(result, unicode::to_lower(unicode::to_half_width(unicode::take(name))));
  }
  return result;
}

Address::Address(const Input& input) : path_(input.path()) {
  input.allow({"step",  "class", "column",  "parameter", "value",       "answer",   "key",     "name", "title",
               "latex", "input", "choices", "notation",  "decimal",     "quantity", "working", "rows", "totalRows",
               "uses",  "hints", "count",   "total",     "pseudoCount", "levels",   "tie",     "none"});
  parts_[0] = input["step"].string();
  for (std::size_t part = 0; part < part_names.size(); ++part) {
    const Input field = input[part_names.at(part)];
    if (field.value().is_list() || field.value().is_object()) field.reject({"a name", "名称"});
    given_.at(part) = field.value();
    if (field) parts_.at(part) = field.value().spelled();
  }
}

Address::Address(const Step& step) {
  for (std::size_t part = 0; part < part_names.size(); ++part) {
    given_.at(part) = part_of(step, part);
    parts_.at(part) = spelling_of(step, part);
  }
}

// Narrows by each of the first so many parts in turn.
std::vector<Index> Address::fitting(const Worksheet& sheet, std::size_t parts) const {
  std::vector<Index> found;
  for (Index index = 0; index < sheet.steps.size(); ++index) {
    if (sheet.steps[index].kind != nullptr && (parts == 0 || sheet.steps[index].kind->step == parts_[0]))
      found.push_back(index);
  }
  for (std::size_t part = 1; part < parts; ++part) {
    if (given_.at(part).is_null()) continue;
    std::vector<Index> narrowed;
    for (const Index index : found) {
      if (has_spelling(sheet.steps[index], part, parts_.at(part))) narrowed.push_back(index);
    }
    // A table's classes, values and words are read without regard to case.
    if (narrowed.empty() && (part == class_part || part == level_part)) {
      const std::string lowered = loosely(parts_.at(part));
      for (const Index index : found) {
        if (!lowered.empty() && loosely(spelling_of(sheet.steps[index], part)) == lowered) narrowed.push_back(index);
      }
    }
    found = std::move(narrowed);
  }
  return found;
}

std::vector<Index> Address::all(const Worksheet& sheet) const {
  const std::vector<Index> found = fitting(sheet, part_names.size());
  std::vector<Index> listed = found;
  std::erase_if(listed, [&](Index index) { return !sheet.steps[index].is_listed; });
  return listed.empty() ? found : listed;
}

std::optional<Index> Address::find(const Worksheet& sheet) const {
  std::vector<Index> found = fitting(sheet, part_names.size());
  // Without a value, the query's own factor is meant, and never another cell of the tables.
  if (given_[level_part].is_null()) {
    std::erase_if(found, [&](Index index) {
      return !sheet.steps[index].level.is_null() && !sheet.steps[index].level_is_implied;
    });
  }
  // Without a parameter, a rate is meant and not the mean that restates it.
  if (found.size() > 1 && sheet.steps[found.back()].is_restatement) found.pop_back();
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

Index Address::require(const Worksheet& sheet) const {
  if (const auto found = find(sheet)) return *found;
  refuse(sheet);
}

// Blames the first part that nothing fits, or else the first that is needed to tell the steps apart.
void Address::refuse(const Worksheet& sheet) const {
  const bool fits_none = fitting(sheet, part_names.size()).empty();
  for (std::size_t part = 0;; ++part) {
    std::vector<std::string> names;
    for (const Index index : fitting(sheet, fits_none ? part : part_names.size())) {
      const std::string name = spelling_of(sheet.steps[index], part);
      if (!name.empty() && names.size() < 50 && std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    if (part < level_part && (fits_none ? !fitting(sheet, part + 1).empty() : names.size() < 2)) continue;
    const std::string option = path_ + '.' + std::string(part_names.at(part));
    if (!fits_none) {
      fail({"ambiguous-step", "{option} is needed to tell which step is meant. Choose from: {names}.",
            "需要 {option} 才能确定是哪一步。可选：{names}。"},
           {{"option", option}, {"names", names}});
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    fail({"unknown-step", "{option} is \"{value}\", and no such step is in this problem. {suggestion}",
          "{option} 为“{value}”，本题没有这样的步骤。{suggestion}"},
         {{"option", option}, {"value", given_.at(part)}, {"suggestion", suggest(parts_.at(part), views)}});
  }
}

Value Address::fields() const {
  Value result = Value::object();
  for (std::size_t part = 0; part < part_names.size(); ++part) {
    if (!given_.at(part).is_null()) result.append(part_names.at(part), given_.at(part));
  }
  return result;
}

std::string key_of(const Step& step) {
  std::string key = step.kind->step;
  for (std::size_t part = 1; part < (step.level_is_implied ? level_part : part_names.size()); ++part) {
    const std::string name = spelling_of(step, part);
    // Quotes keep "a b" and "c" apart from "a" and "b c".
    if (!name.empty()) key += name.contains(' ') ? " \"" + name + '"' : ' ' + name;
  }
  return key;
}

Worksheet work_for(const Input& problem, std::span<const Address> addresses, Detail detail) {
  Worksheet sheet = work(problem, detail);
  if (detail.tables || std::ranges::none_of(addresses, [&](const Address& each) { return each.all(sheet).empty(); }))
    return sheet;
  detail.tables = true;
  return work(problem, detail);
}

}  // namespace bayeskit::homework
