#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

struct Exponential : Family {
  static constexpr std::string_view name = "exponential";
  static constexpr std::string_view short_name = "Exp";
  static constexpr Phrase title{"Exponential", "指数分布"};
  static constexpr Phrase in_sentence{"exponential", title.chinese};
  static constexpr std::array parameters{event_rate};

  static DensityText in_symbols() { return {"λ e^(-λx)", "0"}; }
  static Phrase support() { return {"zero or more", "非负数"}; }
  static bool supports(double x) { return x >= 0 && std::isfinite(x); }
  static bool is_valid(const Parameters<double>& at) { return at[0] > 0 && std::isfinite(at[0]); }
  static double mean(const Parameters<double>& at) { return 1 / at[0]; }
  static double variance(const Parameters<double>& at) { return 1 / (at[0] * at[0]); }
  static std::vector<double> landmarks(const Parameters<double>& at) { return {0, mean(at)}; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {1 / sample.mean};
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& at) {
    const N& rate = at[0];
    return power(rate, 1) * e_to(-rate * x);
  }
};

template <>
class estimation::Estimator<Exponential> final : public SamplingModel {
 public:
  Estimator(const Exponential& family, const Place& /*place*/) {
    describe(family);
    is_waiting_time = has_rate = true;
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    return gamma_shape(sample.n, sample.sum(), "n", "sum");
  }

  // λ Σx is Gamma(n, 1).
  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t /*parameter*/,
                                                   double tail) const override {
    return gamma_law(sample.n, sample.sum()).between(tail);
  }

  void restate(Estimates& estimates) const override { estimates.push_back({"mean", 1 / estimates[0].value}); }

  [[nodiscard]] Distribution predictive(const Distribution& gamma) const override {
    return {"lomax", {{"shape", gamma[0]}, {"scale", gamma[1]}}};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    for (double& value : values) value = draw_exponential(random) / point[0];
  }
};

}  // namespace bayeskit
