#pragma once

#include <numbers>

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/smooth.hpp"
#include "numeric/draws.hpp"
#include "numeric/special.hpp"

namespace bayeskit {

// No few sums are sufficient for its shape, so it has no `mle` of a summary, and is no column of a classifier.
struct Weibull : Family {
  static constexpr std::string_view name = "weibull";
  static constexpr std::string_view short_name = "Weibull";
  static constexpr Phrase title{"Weibull", "韦布尔分布"};
  static constexpr std::array parameters{ParameterDescription{"shape", "k", {"Shape", "形状参数"}, 0},
                                         ParameterDescription{"scale", "λ", {"Scale", "尺度参数"}, 0}};

  std::optional<Given<Bound::positive>> known_shape{};

  static DensityText in_symbols() { return {"k x^(k - 1) exp(-x^k/λ^k)/λ^k", "0"}; }
  static Phrase support() { return {"more than zero", "正数"}; }
  static bool supports(double x) { return x > 0 && std::isfinite(x); }
};

template <>
class estimation::Estimator<Weibull> final : public SamplingModel {
 public:
  Estimator(const Weibull& family, const Place& /*place*/) : shape_(family.known_shape) {
    describe(family);
    known_keys = {"knownShape"};
    keeps_values = true;
    if (shape_) set_known(0, known_keys[0], *shape_);
  }

  [[nodiscard]] bool supports(double x) const override { return Weibull::supports(x); }
  [[nodiscard]] bool is_valid(std::span<const double> point) const override { return std::ranges::min(point) > 0; }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    const auto logs = std::make_shared<const Logarithms>(sample);
    const double known = shape_ ? shape_->value() : 0;
    const auto logarithm = [logs, known](std::span<const double> at) {
      const double shape = known > 0 ? known : at[0];
      const double log_scale = std::log(at.back()) - logs->greatest;
      return logs->n * (std::log(shape / at.back()) + (shape - 1) * (logs->mean - log_scale) -
                        logs->powers(shape)[0] * std::exp(-shape * log_scale));
    };
    const auto information = [n = logs->n, known](std::span<const double> at) {
      constexpr double tilt = 1 - std::numbers::egamma;
      const double of_scale = n * std::pow((known > 0 ? known : at[0]) / at.back(), 2);
      if (known > 0) return SmallMatrix{{of_scale}};
      const double of_shape = n * (std::numbers::pi * std::numbers::pi / 6 + tilt * tilt) / (at[0] * at[0]);
      return SmallMatrix{{of_shape, -n * tilt / at[1]}, {-n * tilt / at[1], of_scale}};
    };
    std::vector<double> top;
    if (shape_) {
      top = {logs->scale(known)};
    } else if (logs->mean < 0) {
      const double shape = logs->shape();
      top = {shape, logs->scale(shape)};
    }
    return smooth_shape({logarithm, information, parameters.size(), sample.n, top});
  }

  // The mean of x^j is λ^j Γ(1 + j/k), so the relative spread fixes the shape.
  [[nodiscard]] Point moments(const SampleStatistics& sample, const Shape& /*likelihood*/) const override {
    const double mean = sample.values.mean->value();
    const auto scale = [&](double shape) { return Quantity::approximate(mean / std::tgamma(1 + 1 / shape)); };
    if (shape_) return {scale(shape_->value())};
    const double spread = std::log1p((*sample.values.scatter / sample.n).value() / mean / mean);
    if (spread < 1e-12) return {};
    const auto excess = [&](double log_shape) {
      return spread + 2 * std::lgamma(1 + std::exp(-log_shape)) - std::lgamma(1 + 2 * std::exp(-log_shape));
    };
    const double shape = std::exp(rising_root(excess, 0, 1));
    return {Quantity::approximate(shape), scale(shape)};
  }

  // With the shape known, Σ(x/λ)^k is Gamma(n, 1).
  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t /*parameter*/,
                                                   double tail) const override {
    if (!shape_) return {};
    const double shape = shape_->value();
    const double scale = Logarithms(sample).scale(shape);
    const auto [lower, upper] = gamma_law(sample.n, sample.n).between(tail);
    return Interval{scale * std::pow(upper, -1 / shape), scale * std::pow(lower, -1 / shape)};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    const double shape = shape_ ? shape_->value() : point[0];
    for (double& value : values) value = point.back() * std::pow(draw_exponential(random), 1 / shape);
  }

 private:
  // The sample as y = ln(x / max x), so that no power of it overflows.
  struct Logarithms {
    explicit Logarithms(const SampleStatistics& sample)
        : n(sample.n.value()), greatest(std::log(sample.greatest->value())) {
      for (const auto& [x, weight] : sample.observations) {
        terms.push_back({std::log(x.value() / sample.greatest->value()), weight.value() / n});
        mean += terms.back()[0] * terms.back()[1];
      }
    }

    // The means of e^(ky) and of y e^(ky).
    [[nodiscard]] std::array<double, 2> powers(double shape) const {
      std::array<double, 2> means{};
      for (const auto& [y, share] : terms) {
        const double term = share * std::exp(shape * y);
        means = {means[0] + term, means[1] + y * term};
      }
      return means;
    }

    // Where the derivative is zero, with the scale at its best.
    [[nodiscard]] double shape() const {
      const auto excess = [&](double log_shape) {
        const auto [plain, weighted] = powers(std::exp(log_shape));
        return weighted / plain - mean - std::exp(-log_shape);
      };
      return std::exp(rising_root(excess, -std::log(-mean), 1));
    }

    [[nodiscard]] double scale(double shape) const { return std::exp(greatest + std::log(powers(shape)[0]) / shape); }

    double n;
    double greatest;  // ln max x
    double mean = 0;
    std::vector<std::array<double, 2>> terms;  // y, and its share of the weight
  };

  std::optional<Quantity> shape_;  // if it is known
};

}  // namespace bayeskit
