#include "homework/problems/letters.hpp"

#include <algorithm>
#include <cmath>

#include "formula/formula.hpp"

namespace bayeskit::homework {

estimation::Interval read_range(const estimation::RawData& ends, const Place& place) {
  const auto end = [&](std::size_t side, double open) {
    const bool is_open = ends[side].is_missing() || std::isinf(ends[side].number);
    return is_open ? open : Formula::read({ends[side], place[side].path}).constant().value();
  };
  const estimation::Interval range =
      ends.size() == 2 ? estimation::Interval{end(0, -HUGE_VAL), end(1, HUGE_VAL)} : estimation::Interval{};
  if (!(range.lower < range.upper)) {
    place.reject(std::vector<Label>(ends), {"two ends, the lower first, with null for an open one",
                                            "由小到大的两个端点（没有端点的一侧写 null）"});
  }
  return range;
}

void set_constant(estimation::CustomFamily& family, const std::string& letter, const Given<>& number) {
  const auto found = std::ranges::find(family.constants, letter, &Keyed<Given<>>::name);
  (found == family.constants.end() ? family.constants.emplace_back(letter) : *found).value = number;
}

bool spells_number(std::string_view text) { return Quantity::parse(text.substr(0, text.find('%'))).has_value(); }

}  // namespace bayeskit::homework
