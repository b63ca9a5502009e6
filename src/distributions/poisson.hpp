#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

struct Poisson : Family {
  static constexpr std::string_view name = "poisson";
  static constexpr std::string_view short_name = "Poisson";
  static constexpr Phrase title{"Poisson", "泊松分布"};
  static constexpr std::array parameters{event_rate};
  static constexpr bool is_discrete = true;

  static DensityText in_symbols() { return {"λ^x e^(-λ)/x!", "0"}; }
  static Phrase support() { return {"a whole number, zero or more", "非负整数"}; }
  static bool supports(double x) { return x >= 0 && std::isfinite(x) && is_whole(x); }
  static bool is_valid(const Parameters<double>& at) { return at[0] >= 0; }
  static double mean(const Parameters<double>& at) { return at[0]; }
  static double variance(const Parameters<double>& at) { return at[0]; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {sample.mean};
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& at) {
    const N& rate = at[0];
    return power(rate, x) * e_to(-rate) * over_factorial(x);
  }
};

template <>
class estimation::Estimator<Poisson> final : public SamplingModel {
 public:
  Estimator(const Poisson& family, const Place& /*place*/) {
    describe(family);
    has_base = has_rate = true;
  }

  [[nodiscard]] Mass base(const Quantity& x) const override {
    return Mass::settled(x.is_exact() ? over_factorial(x) : x, over_factorial(x.value()).value);
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    return gamma_shape(sample.sum(), sample.n, "sum", "n");
  }

  // Garwood's interval.
  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t /*parameter*/,
                                                   double tail) const override {
    return Interval{gamma_law(sample.sum(), sample.n).quantile(tail),
                    gamma_law(sample.sum() + 1, sample.n).quantile(1 - tail)};
  }

  [[nodiscard]] Distribution predictive(const Distribution& gamma) const override {
    return {"negative-binomial", {{"size", gamma[0]}, {"p", gamma[1] / (gamma[1] + 1)}}};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    for (double& value : values) value = draw_poisson(random, point[0]);
  }
};

}  // namespace bayeskit
