#pragma once

#include <span>
#include <vector>

namespace bayeskit {

// How often each number occurred, for the families whose statistics are the values themselves.
class ValueCounts {
 public:
  struct Entry {
    double value;
    double count;
  };

  // A negative count takes values out.
  void add(double value, double count);
  // By increasing value, without the values whose counts cancel.
  [[nodiscard]] std::span<const Entry> sorted() const;

 private:
  // New values are appended and sorted in later, which is several times faster than a tree.
  mutable std::vector<Entry> entries_;
  mutable std::size_t in_order_ = 0;
};

}  // namespace bayeskit
