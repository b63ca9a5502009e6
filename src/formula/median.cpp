#include "formula/median.hpp"

#include <cmath>
#include <cstdint>
#include <vector>

#include "support/sort.hpp"

namespace bayeskit {

std::array<std::size_t, 2> middle_terms(std::span<const double> terms, std::span<const double> weights) {
  double total = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (std::isnan(terms[i])) return {i, i};
    total += weights[i];
  }
  std::vector<std::uint32_t> order = all_ids(terms.size());
  sort_ids(order, [&](std::uint32_t left, std::uint32_t right) { return terms[left] < terms[right]; });
  // Weights such as tenths do not add up to exactly half.
  const double half = total / 2 * (1 - 1e-13);
  std::size_t low = 0;
  std::size_t high = terms.size() - 1;
  for (double below = weights[order[low]]; below < half;) below += weights[order[++low]];
  for (double above = weights[order[high]]; above < half;) above += weights[order[--high]];
  return {order[low], order[high]};
}

}  // namespace bayeskit
