#include "support/sort.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace bayeskit {

void sort_ids(std::vector<std::uint32_t>& ids, const std::function<bool(std::uint32_t, std::uint32_t)>& precedes) {
  std::stable_sort(ids.begin(), ids.end(), std::cref(precedes));
}

std::vector<double> sorted(std::vector<double> numbers) {
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

std::vector<double> distinct(std::vector<double> numbers) {
  std::vector<double> values = sorted(std::move(numbers));
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::vector<std::uint32_t> all_ids(std::size_t count) {
  std::vector<std::uint32_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0U);
  return ids;
}

}  // namespace bayeskit
