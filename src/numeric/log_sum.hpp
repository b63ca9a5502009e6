#pragma once

#include <cmath>
#include <utility>

namespace bayeskit {

// Sums weight × log(factor) with one logarithm for many factors, each between 1e-200 and 1e200.
class LogSum {
 public:
  void add(double factor, double weight) {
    if (weight != 1) {
      sum_ += weight * std::log(factor);
    } else if (product_ *= factor; product_ < 1e-100 || product_ > 1e100) {
      sum_ += std::log(std::exchange(product_, 1));
    }
  }
  [[nodiscard]] double total() const { return sum_ + std::log(product_); }

 private:
  double sum_ = 0;
  double product_ = 1;
};

}  // namespace bayeskit
