#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

// Trials up to the first success (from 1), or failures before it (from 0).
struct Geometric : Family {
  static constexpr std::string_view name = "geometric";
  static constexpr std::string_view short_name = "Geom";
  static constexpr Phrase title{"Geometric", "几何分布"};
  static constexpr Phrase in_sentence{"geometric", title.chinese};
  static constexpr std::array parameters{success_chance};
  static constexpr Setting setting{"from"};
  static constexpr bool is_discrete = true;

  Whole<0, 1> from = 1;
  bool operator==(const Geometric& other) const { return from == other.from; }

  [[nodiscard]] DensityText in_symbols() const {
    return first() == 0 ? DensityText{"p (1 - p)^x", "0"} : DensityText{"p (1 - p)^(x - 1)", "1"};
  }
  [[nodiscard]] Phrase support() const {
    if (first() == 0) return {"a whole number, zero or more", "非负整数"};
    return {"a whole number, 1 or more (set from: 0 to count failures)", "正整数（若计的是失败次数，请设 from: 0）"};
  }
  [[nodiscard]] int first() const { return static_cast<int>(from.value); }
  [[nodiscard]] bool supports(double x) const { return x >= first() && std::isfinite(x) && is_whole(x); }
  static bool is_valid(const Parameters<double>& at) { return at[0] > 0 && at[0] <= 1; }
  [[nodiscard]] double mean(const Parameters<double>& at) const { return first() + (1 - at[0]) / at[0]; }
  static double variance(const Parameters<double>& at) { return (1 - at[0]) / (at[0] * at[0]); }

  template <Number N>
  [[nodiscard]] Parameters<N> mle(const Summary<N>& sample) const {
    return {1 / (sample.mean + (1 - first()))};
  }

  template <Number N>
  [[nodiscard]] Product<N> density(const N& x, const Parameters<N>& at) const {
    const N& p = at[0];
    return power(1 - p, x - first()) * power(p, 1);
  }
};

template <>
class estimation::Estimator<Geometric> final : public SamplingModel {
 public:
  Estimator(const Geometric& family, const Place& /*place*/) : family_(family) {
    describe(family);
    is_waiting_time = has_rate = true;
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    return beta_shape(sample.n, failures(sample));
  }

  // The last trial is a success by design, so the upper end does not count it.
  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t /*parameter*/,
                                                   double tail) const override {
    return Interval{beta_law(sample.n, failures(sample) + 1).quantile(tail),
                    beta_law(sample.n, failures(sample)).quantile(1 - tail)};
  }

  [[nodiscard]] Distribution predictive(const Distribution& beta) const override {
    return {"beta-geometric", beta.parameters};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    for (double& value : values)
      value = family_.first() + std::floor(draw_exponential(random) / -std::log1p(-point[0]));
  }

 private:
  [[nodiscard]] Quantity failures(const SampleStatistics& sample) const {
    return sample.sum() - sample.n * family_.first();
  }

  Geometric family_;
};

}  // namespace bayeskit
