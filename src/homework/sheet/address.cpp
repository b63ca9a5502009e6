#include "homework/sheet/address.hpp"

#include <algorithm>
#include <array>

#include "support/input.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

// An address's parts, in the order in which they narrow the search.
enum Part : std::uint8_t { step_part, class_part, column_part, parameter_part, of_part, level_part, part_count };
constexpr std::array<std::string_view, part_count> part_names{"step", "class", "column", "parameter", "of", "value"};

Label part_of(const Address& address, std::size_t part) {
  if (part == step_part) return address.step;
  return *std::array{&address.label, &address.column, &address.parameter, &address.of, &address.level}.at(part - 1);
}

// A view, since every step is tried for every answer. `buffer` holds the spelling of a number or a boolean.
std::string_view spelling_of(const Step& step, std::size_t part, std::string& buffer) {
  if (part == step_part) return step.kind->step;
  if (part == class_part || part == level_part) {
    const Label& label = part == class_part ? step.label : step.level;
    return label.kind == Label::Kind::string || label.is_missing() ? label.string : buffer = label.spelled();
  }
  return part == column_part ? step.column : part == parameter_part ? step.parameter : step.of;
}

// Narrows by each of the first so many parts in turn.
std::vector<Index> fitting(const Address& address, const Worksheet& sheet, std::size_t parts = part_count) {
  std::vector<Index> found;
  for (Index index = 0; index < sheet.steps.size(); ++index) {
    if (parts == 0 ? sheet.steps[index].kind != nullptr : sheet.steps[index].is(address.step)) found.push_back(index);
  }
  std::string buffer;
  for (std::size_t part = class_part; part < parts; ++part) {
    const Label given = part_of(address, part);
    if (given.is_missing()) continue;
    const auto own = [&](Index index) { return spelling_of(sheet.steps[index], part, buffer); };
    const std::string exact = given.spelled();
    if (std::ranges::contains(found, exact, own) || (part != class_part && part != level_part)) {
      std::erase_if(found, [&](Index index) { return own(index) != exact; });
    } else {
      // A table's classes, values and words are read without regard to case.
      const std::string loose = loosely(exact);
      std::erase_if(found, [&](Index index) { return loose.empty() || loosely(own(index)) != loose; });
    }
  }
  return found;
}

}  // namespace

std::string loosely(std::string_view name) {
  std::string result;
  for (name = unicode::trim(name); !name.empty();) {
    unicode::append(result, unicode::to_lower(unicode::to_half_width(unicode::take(name))));
  }
  return result;
}

Address address_of(const Step& step) {
  const auto named = [](const std::string& name) { return name.empty() ? Label() : Label(name); };
  return {step.kind->step, step.label, named(step.column), named(step.parameter), named(step.of), step.level};
}

std::vector<Index> Address::all(const Worksheet& sheet) const {
  const std::vector<Index> found = fitting(*this, sheet);
  std::vector<Index> listed = found;
  std::erase_if(listed, [&](Index index) { return !sheet.steps[index].is_listed; });
  return listed.empty() ? found : listed;
}

std::optional<Index> Address::find(const Worksheet& sheet) const {
  std::vector<Index> found = fitting(*this, sheet);
  // Without a value, the query's own factor is meant, and never another cell of the tables. Likewise for `of`.
  std::erase_if(found, [&](Index index) {
    const Step& each = sheet.steps[index];
    return (level.is_missing() && !each.level.is_missing() && !each.level_is_implied) ||
           (of.is_missing() && !each.of.empty() && !each.of_is_implied);
  });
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
  const bool fits_none = fitting(*this, sheet).empty();
  std::string buffer;
  for (std::size_t part = 0;; ++part) {
    std::vector<std::string> names;
    for (const Index index : fitting(*this, sheet, fits_none ? part : part_count)) {
      const std::string_view name = spelling_of(sheet.steps[index], part, buffer);
      if (!name.empty() && names.size() < 50 && !std::ranges::contains(names, name)) names.emplace_back(name);
    }
    if (part < level_part && (fits_none ? !fitting(*this, sheet, part + 1).empty() : names.size() < 2)) continue;
    const std::string option = place[part_names.at(part)].path;
    if (!fits_none) {
      fail({"ambiguous-step", "{option} is needed to tell which step is meant. Choose from: {names}.",
            "需要 {option} 才能确定是哪一步。可选：{names}。"},
           {{"option", option}, {"names", names}});
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    const Label given = part_of(*this, part);
    fail({"unknown-step", "{option} is \"{value}\", and no such step is in this problem. {suggestion}",
          "{option} 为“{value}”，本题没有这样的步骤。{suggestion}"},
         {{"option", option}, {"value", given}, {"suggestion", suggest(given.spelled(), views)}});
  }
}

std::string key_of(const Step& step) {
  std::string key = step.kind->step;
  std::string buffer;
  for (std::size_t part = class_part; part < part_count; ++part) {
    const std::string name(spelling_of(step, part, buffer));
    if (name.empty() || (part == level_part && step.level_is_implied) || (part == of_part && step.of_is_implied))
      continue;
    // Quotes keep "a b" and "c" apart from "a" and "b c".
    key += name.contains(' ') ? " \"" + name + '"' : ' ' + name;
  }
  return key;
}

}  // namespace bayeskit::homework
