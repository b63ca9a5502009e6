#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "estimation/options.hpp"

// A question's own letters, which stand for numbers.
namespace bayeskit::homework {

constexpr std::size_t most_letters = 8;

// Alone, or each with the two ends of its range.
using Letters = std::variant<std::vector<std::string>, ByName<estimation::RawData>>;

estimation::Interval read_range(const estimation::RawData& ends, const Place& place);
// Gives a letter of the family's formulas this number, in place of any that it had.
void set_constant(estimation::CustomFamily& family, const std::string& letter, const Given<>& number);
// Such as "1/3" or "30%", and not a letter or a formula.
bool spells_number(std::string_view text);

}  // namespace bayeskit::homework
