#include "homework/sheet/problem.hpp"

#include <algorithm>

#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {

Worksheet Problem::worked(const Detail& detail) const {
  constexpr Phrase strict_rule{"Round no intermediate result that you do not write down.",
                               "没有写出的中间结果不得舍入。"};
  Worksheet sheet = build_(detail);
  sheet.detail = detail;
  sheet.is_strict = is_strict_;
  if (!detail.prose) return sheet;
  for (const Note& doubt : sheet.doubts) add_sentence(sheet.question, doubt.message);
  if (is_strict_) add_sentence(sheet.question, say(strict_rule));
  return sheet;
}

Worksheet Problem::worked_for(std::span<const Address> addresses, Detail detail) const {
  for (const Address& address : addresses) {
    if (!std::ranges::contains(detail.named, address.step)) detail.named.push_back(address.step);
    if (!address.of.is_missing() && !std::ranges::contains(detail.subjects, address.of.spelled()))
      detail.subjects.push_back(address.of.spelled());
  }
  Worksheet sheet = worked(detail);
  if (detail.tables || std::ranges::none_of(addresses, [&](const Address& each) { return each.all(sheet).empty(); }))
    return sheet;
  detail.tables = true;
  return worked(detail);
}

Problem Problem::under(const Convention& convention) const {
  return {convention.work ? convention.work : build_, is_strict_};
}

}  // namespace bayeskit::homework
