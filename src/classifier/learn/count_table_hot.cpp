#include "classifier/learn/count_table.hpp"

#include <algorithm>

#include "numeric/simd.hpp"
#include "support/limits.hpp"

namespace bayeskit {

void CountTable::grow(std::size_t levels, std::size_t classes) {
  levels = std::max(levels, levels_);
  // Classes that turn up one by one, as in a sorted table, must not move every count each time.
  const std::size_t stride = classes <= stride_ ? stride_ : simd::padded(std::max(classes, stride_ + stride_ / 4));
  if (levels == levels_ && stride == stride_) return;
  limits::check(std::uint64_t{levels} * std::max(classes, std::size_t{1}), limits::model_cells,
                {"values × classes in a column", "一列的取值数 × 类别数"});
  if (stride == stride_) {
    cells_.resize(levels * stride);
  } else {
    std::vector<double> wider(levels * stride);
    for (std::size_t level = 0; level < levels_; ++level)
      std::copy_n(row(level), stride_, wider.data() + level * stride);
    cells_.swap(wider);
  }
  levels_ = levels;
  stride_ = stride;
}

void CountTable::add(const CountTable& other) {
  grow(other.levels_, other.stride_);
  for (std::size_t level = 0; level < other.levels_; ++level) {
    double* to = row(level);
    const double* from = other.row(level);
    for (std::size_t c = 0; c < other.stride_; c += 2) simd::store(to + c, simd::load(to + c) + simd::load(from + c));
  }
}

bool CountTable::subtract(const CountTable& other, std::size_t first) {
  grow(other.levels_, other.stride_);
  bool held = true;
  for (std::size_t level = first; level < other.levels_; ++level) {
    for (std::size_t c = 0; c < other.stride_; ++c) {
      if (other.row(level)[c] == 0) continue;
      row(level)[c] = remaining(row(level)[c], other.row(level)[c]);
      held = held && row(level)[c] >= 0;
    }
  }
  return held;
}

std::vector<double> CountTable::class_totals(std::size_t first) const {
  std::vector<double> totals(stride_);
  for (std::size_t level = first; level < levels_; ++level) {
    for (std::size_t c = 0; c < stride_; c += 2)
      simd::store(&totals[c], simd::load(&totals[c]) + simd::load(row(level) + c));
  }
  return totals;
}

std::vector<double> CountTable::level_totals() const {
  std::vector<double> totals(levels_);
  for (std::size_t level = 0; level < levels_; ++level) {
    simd::Pair sums{};
    for (std::size_t c = 0; c < stride_; c += 2) sums += simd::load(row(level) + c);
    totals[level] = sums[0] + sums[1];
  }
  return totals;
}

std::vector<std::vector<double>> CountTable::non_zero(std::span<const std::uint32_t> levels,
                                                      std::span<const std::uint32_t> classes) const {
  std::vector<std::vector<double>> pairs(classes.size());
  for (std::size_t position = 0; position < levels.size(); ++position) {
    for (std::size_t c = 0; c < classes.size(); ++c) {
      const double count = at(levels[position], classes[c]);
      if (count <= 0) continue;
      pairs[c].push_back(static_cast<double>(position));
      pairs[c].push_back(count);
    }
  }
  return pairs;
}

}  // namespace bayeskit
