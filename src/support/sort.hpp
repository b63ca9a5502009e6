#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace bayeskit {

// Sort through these where possible, because each new instantiation of std::sort adds kilobytes to the module.

// Ids that tie keep their order.
void sort_ids(std::vector<std::uint32_t>& ids, const std::function<bool(std::uint32_t, std::uint32_t)>& precedes);

// Both give rising numbers, and `distinct` each of them once. None may be NaN.
std::vector<double> sorted(std::vector<double> numbers);
std::vector<double> distinct(std::vector<double> numbers);

// 0, 1, …, count − 1
std::vector<std::uint32_t> all_ids(std::size_t count);

}  // namespace bayeskit
