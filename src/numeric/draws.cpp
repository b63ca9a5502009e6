#include "numeric/draws.hpp"

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace bayeskit {
namespace {

// Boost's distributions, unlike the standard library's, are the same code on every platform.
struct Engine {
  using result_type = std::uint64_t;

  Random& random;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() const { return random.next(); }
};

}  // namespace

double draw_exponential(Random& random) { return -std::log(random.uniform()); }

// Box–Muller.
double draw_normal(Random& random) {
  const double radius = std::sqrt(2 * draw_exponential(random));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

// Marsaglia and Tsang's rejection method, which needs a shape of at least 1.
double draw_gamma(Random& random, double shape) {
  if (shape < 1) {
    const double larger = draw_gamma(random, shape + 1);
    return larger * std::pow(random.uniform(), 1 / shape);
  }
  const double center = shape - 1.0 / 3;
  while (true) {
    const double z = draw_normal(random);
    const double ratio = std::pow(1 + z / std::sqrt(9 * center), 3);
    if (ratio > 0 && -draw_exponential(random) < z * z / 2 + center * (1 - ratio + std::log(ratio)))
      return center * ratio;
  }
}

double draw_poisson(Random& random, double rate) {
  if (rate == 0) return 0;
  if (rate > 1e12) return std::round(rate + std::sqrt(rate) * draw_normal(random));
  Engine engine{random};
  return static_cast<double>(boost::random::poisson_distribution<std::int64_t>(rate)(engine));
}

double draw_binomial(Random& random, int trials, double probability) {
  if (trials == 1) return random.uniform() < probability ? 1 : 0;
  Engine engine{random};
  return boost::random::binomial_distribution<int>(trials, probability)(engine);
}

void draw_levels(Random& random, std::span<const double> probabilities, std::span<double> values) {
  std::vector<double> running(probabilities.size());
  std::partial_sum(probabilities.begin(), probabilities.end(), running.begin());
  for (double& value : values) {
    value = static_cast<double>(std::ranges::lower_bound(running, random.uniform() * running.back()) - running.begin());
  }
}

}  // namespace bayeskit
