#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace bayeskit {

// Counts by level and class. A level's classes lie side by side, as scoring reads them.
class CountTable {
 public:
  // Makes room for at least this many, keeping the counts.
  void grow(std::size_t levels, std::size_t classes);

  [[nodiscard]] std::size_t levels() const { return levels_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] double* row(std::size_t level) { return cells_.data() + level * stride_; }
  [[nodiscard]] const double* row(std::size_t level) const { return cells_.data() + level * stride_; }
  // Zero outside the table.
  [[nodiscard]] double at(std::size_t level, std::size_t class_id) const {
    return level < levels_ && class_id < stride_ ? row(level)[class_id] : 0;
  }

  void add(const CountTable& other);
  // Takes out the levels from `first` on, and says whether the counts held them.
  bool subtract(const CountTable& other, std::size_t first = 0);

  // Sums over the levels from `first` on, by class id, and over the classes, by level.
  [[nodiscard]] std::vector<double> class_totals(std::size_t first = 0) const;
  [[nodiscard]] std::vector<double> level_totals() const;
  // For each of these classes, the pairs position, count, position, count, … of its non-zero counts among these levels.
  [[nodiscard]] std::vector<std::vector<double>> non_zero(std::span<const std::uint32_t> levels,
                                                          std::span<const std::uint32_t> classes) const;

 private:
  std::vector<double> cells_;
  std::size_t levels_ = 0;
  std::size_t stride_ = 0;
};

// total − part, and exactly zero when fractional weights leave only their rounding.
inline double remaining(double total, double part) {
  const double rest = total - part;
  // A product and not a branch: in sparse counts a rest of zero is as good as random.
  return rest * static_cast<double>(std::abs(rest) > 1e-12 * total) + 0.0;
}

}  // namespace bayeskit
