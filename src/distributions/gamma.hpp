#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "distributions/shapes/smooth.hpp"
#include "numeric/draws.hpp"
#include "numeric/special.hpp"

namespace bayeskit {

struct Gamma : Family {
  static constexpr std::string_view name = "gamma";
  static constexpr std::string_view short_name = "Gamma";
  static constexpr Phrase title{"Gamma", "伽马分布"};
  static constexpr std::array parameters{ParameterDescription{"shape", "α", {"Shape", "形状参数"}, 0}, event_rate};
  static constexpr bool needs_spread = true;
  static constexpr bool needs_partner = true;

  std::optional<Given<Bound::positive>> known_shape{};

  static DensityText in_symbols() { return {"λ^α x^(α - 1) e^(-λx)/Γ(α)", "0"}; }
  static Phrase support() { return {"more than zero", "正数"}; }
  static bool supports(double x) { return x > 0 && std::isfinite(x); }
  static bool is_valid(const Parameters<double>& at) { return at[0] > 0 && at[1] > 0 && std::isfinite(at[0] + at[1]); }
  static double partner(double x) { return std::log(x); }
  static double mean(const Parameters<double>& at) { return at[0] / at[1]; }
  static double variance(const Parameters<double>& at) { return at[0] / (at[1] * at[1]); }
  static std::vector<double> landmarks(const Parameters<double>& at) { return {0, mean(at)}; }

  // The shape solves ln α − ψ(α) = ln x̄ − mean ln x, and is infinite for equal values.
  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    const double mean = value_of(sample.mean);
    // In a tight sample the difference cancels, and half of the squared relative spread is the better figure for it.
    const double tight = value_of(sample.scatter / sample.weight) / mean / mean / 2;
    const double gap = tight < 1e-10 || std::isnan(value_of(sample.partner_mean))
                           ? tight
                           : std::log(mean) - value_of(sample.partner_mean);
    const auto excess = [&](double shape) { return std::log(shape) - digamma(shape) - gap; };
    const double shape = gap < 1e-5 ? 0.5 / std::max(gap, 0.0) + 1.0 / 6 : find_root(excess, 0.5 / gap, 1 / gap);
    return {inexact<N>(shape), inexact<N>(shape / mean)};
  }

  static Logarithm density(double x, const Parameters<double>& at) {
    const auto [shape, rate] = at;
    return power(rate, shape) * power(x, shape - 1) * e_to(-rate * x - std::lgamma(shape));
  }
  static Quantity density(const Quantity& x, const Parameters<Quantity>& at) {
    return Quantity::approximate(std::exp(density(x.value(), {at[0].value(), at[1].value()}).value));
  }
};

template <>
class estimation::Estimator<Gamma> final : public SamplingModel {
 public:
  Estimator(const Gamma& family, const Place& /*place*/) : shape_(family.known_shape) {
    describe(family);
    known_keys = {"knownShape"};
    takes_logarithm = true;
    has_rate = shape_.has_value();
    if (shape_) set_known(0, known_keys[0], *shape_);
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    if (shape_) return gamma_shape(sample.n * *shape_, sample.sum(), "n", "sum");
    const double n = sample.n.value();
    const double mean = need(sample.values.mean, "sum").value();
    const double log_mean = need(sample.statistics.mean, "sumOfLogs").value();
    const auto logarithm = [=](std::span<const double> at) {
      return n * (at[0] * std::log(at[1]) - std::lgamma(at[0]) + (at[0] - 1) * log_mean - at[1] * mean);
    };
    const auto information = [=](std::span<const double> at) {
      return SmallMatrix{{n * trigamma(at[0]), -n / at[1]}, {-n / at[1], n * at[0] / at[1] / at[1]}};
    };
    const double scatter = sample.values.scatter ? sample.values.scatter->value() : NAN;
    const Parameters<double> top =
        Gamma::mle<double>({.weight = n, .mean = mean, .scatter = scatter, .partner_mean = log_mean});
    return smooth_shape({logarithm, information, 2, sample.n,
                         Gamma::is_valid(top) ? std::vector{top[0], top[1]} : std::vector<double>()});
  }

  [[nodiscard]] std::optional<Mass> constant(const SampleStatistics& sample) const override {
    if (!shape_) return Mass{};
    if (!sample.statistics.mean) return {};
    const double shape = shape_->value();
    return Mass::from_log(sample.n.value() * ((shape - 1) * sample.statistics.mean->value() - std::lgamma(shape)));
  }

  [[nodiscard]] Point moments(const SampleStatistics& sample, const Shape& /*likelihood*/) const override {
    const auto& [mean, scatter] = sample.values;
    if (shape_) return {*shape_ / *mean};
    if (!scatter || scatter->sign() == 0) return {};
    const Quantity rate = *mean * sample.n / *scatter;
    return {*mean * rate, rate};
  }

  // With the shape known, λ Σx is Gamma(nα, 1).
  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t /*parameter*/,
                                                   double tail) const override {
    if (!shape_) return {};
    return gamma_law(sample.n * *shape_, sample.sum()).between(tail);
  }

  void restate(Estimates& estimates) const override { estimates.push_back({"scale", 1 / estimates.back().value}); }

  [[nodiscard]] Distribution predictive(const Distribution& gamma) const override {
    return {"beta-prime", {{"alpha", shape_.value_or(1)}, {"beta", gamma[0]}, {"scale", gamma[1]}}};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    for (double& value : values) value = draw_gamma(random, shape_ ? shape_->value() : point[0]) / point.back();
  }

 private:
  std::optional<Quantity> shape_;  // if it is known
};

}  // namespace bayeskit
