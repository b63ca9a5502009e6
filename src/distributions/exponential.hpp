#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

struct Exponential : Family {
  static constexpr std::string_view name = "exponential";
  static constexpr std::array<std::string_view, 1> parameter_names{"rate"};
  static constexpr Phrase support{"zero or more", "非负数"};

  static bool supports(double x) { return x >= 0 && std::isfinite(x); }
  static bool is_valid(const Parameters<double>& parameters) {
    return parameters[0] > 0 && std::isfinite(parameters[0]);
  }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {1 / sample.mean};
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& parameters) {
    const N& rate = parameters[0];
    return power(rate, 1) * e_to(-rate * x);
  }
};

template <>
class estimation::Estimator<Exponential> final : public Model {
 public:
  explicit Estimator(const Input& options) {
    describe(Exponential::name, options);
    formula = R"(\lambda e^{-\lambda x_i})";
  }

  [[nodiscard]] SharedShape likelihood(const Sample& sample) const override {
    return gamma_shape({"n", sample.n}, {R"(\sum x_i)", sample.sum()}, "n", "sum");
  }

  // λ Σx is Gamma(n, 1).
  [[nodiscard]] std::optional<Interval> confidence(const Sample& sample, std::size_t /*parameter*/,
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
