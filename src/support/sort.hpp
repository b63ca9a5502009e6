#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace bayeskit {

// Sorts ids. Every sort outside a kernel goes through here, because each use of std::sort adds kilobytes to the module.
void sort_ids(std::vector<std::uint32_t>& ids, const std::function<bool(std::uint32_t, std::uint32_t)>& precedes);

// 0, 1, …, count − 1
std::vector<std::uint32_t> all_ids(std::size_t count);

}  // namespace bayeskit
