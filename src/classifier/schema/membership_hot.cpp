#include "classifier/schema/membership.hpp"

#include "table/levels.hpp"

namespace bayeskit {

void Membership::clear() {
  for (auto& members : by_class) members.clear();
  unlabelled.clear();
}

void Membership::add(std::size_t class_id, WeightedRow member) {
  if (class_id >= by_class.size()) by_class.resize(class_id + 1);
  by_class[class_id].push_back(member);
}

void Membership::assign(std::span<const std::uint32_t> codes, std::span<const double> weights, std::size_t classes) {
  by_class.resize(classes);
  for (std::uint32_t row = 0; row < codes.size(); ++row) {
    if (codes[row] == Levels::missing) {
      unlabelled.push_back(row);
    } else if (weights[row] > 0) {
      by_class[codes[row] - Levels::first].push_back({row, weights[row]});
    }
  }
}

void Membership::keep_first(std::size_t rows) {
  for (auto& members : by_class) {
    while (!members.empty() && members.back().row >= rows) members.pop_back();
  }
  while (!unlabelled.empty() && unlabelled.back() >= rows) unlabelled.pop_back();
}

}  // namespace bayeskit
