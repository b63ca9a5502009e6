#include "support/sort.hpp"

#include <algorithm>
#include <numeric>

namespace bayeskit {

void sort_ids(std::vector<std::uint32_t>& ids, const std::function<bool(std::uint32_t, std::uint32_t)>& precedes) {
  std::stable_sort(ids.begin(), ids.end(), std::cref(precedes));
}

std::vector<std::uint32_t> all_ids(std::size_t count) {
  std::vector<std::uint32_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0U);
  return ids;
}

}  // namespace bayeskit
