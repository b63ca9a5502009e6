#include "numeric/simd.hpp"

namespace bayeskit::simd {

void add_combination(std::span<double> sum, const double* rows, std::span<const double> weights) {
  for (std::size_t c = 0; c < sum.size(); c += 2) {
    Pair total = load(&sum[c]);
    for (std::size_t j = 0; j < weights.size(); ++j) total += load(rows + j * sum.size() + c) * weights[j];
    store(&sum[c], total);
  }
}

void add_products(std::span<double> sums, const double* rows, std::span<const double> vector) {
  for (double& sum : sums) {
    Pair total{};
    for (std::size_t c = 0; c < vector.size(); c += 2, rows += 2) total += load(rows) * load(&vector[c]);
    sum += total[0] + total[1];
  }
}

}  // namespace bayeskit::simd
