#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/smooth.hpp"
#include "numeric/draws.hpp"
#include "numeric/special.hpp"

namespace bayeskit {

struct Beta : Family {
  static constexpr std::string_view name = "beta";
  static constexpr std::string_view short_name = "Beta";
  static constexpr Phrase title{"Beta", "贝塔分布"};
  static constexpr std::array parameters{ParameterDescription{"alpha", "α", {"First shape", "第一形状参数"}, 0},
                                         ParameterDescription{"beta", "β", {"Second shape", "第二形状参数"}, 0}};
  static constexpr bool needs_spread = true;
  static constexpr bool needs_partner = true;

  static DensityText in_symbols() { return {"Γ(α + β)/(Γ(α) Γ(β)) x^(α - 1) (1 - x)^(β - 1)", "0", "1"}; }
  static Phrase support() { return {"more than 0 and less than 1", "大于 0 且小于 1 的数"}; }
  static bool supports(double x) { return x > 0 && x < 1; }
  static bool is_valid(const Parameters<double>& at) { return at[0] > 0 && at[1] > 0 && std::isfinite(at[0] + at[1]); }
  static double statistic(double x) { return std::log(x); }
  static double value_with_statistic(double statistic) { return std::exp(statistic); }
  static double partner(double x) { return std::log1p(-x); }
  static double mean(const Parameters<double>& at) { return at[0] / (at[0] + at[1]); }
  static double variance(const Parameters<double>& at) { return mean(at) * (1 - mean(at)) / (at[0] + at[1] + 1); }
  static std::vector<double> landmarks(const Parameters<double>& at) { return {0, mean(at), 1}; }

  static double log_beta(double alpha, double beta) {
    return std::lgamma(alpha) + std::lgamma(beta) - std::lgamma(alpha + beta);
  }

  // Of one observation.
  static SmallMatrix information(double alpha, double beta) {
    const double shared = trigamma(alpha + beta);
    return {{trigamma(alpha) - shared, -shared}, {-shared, trigamma(beta) - shared}};
  }

  // Newton's method on ψ(α) − ψ(α + β) = mean ln x and its mirror image. Both shapes are infinite for equal values.
  template <Number N>
  static Parameters<N> mle(const Summary<N>& logarithms) {
    const std::array means{value_of(logarithms.mean), value_of(logarithms.partner_mean)};
    if (std::isnan(means[1])) {
      // The variance of ln x is about that of x over its squared mean.
      const double mean = std::exp(means[0]);
      const double total = std::max((1 - mean) / mean / value_of(logarithms.scatter / logarithms.weight) - 1, 2.0);
      return {inexact<N>(mean * total), inexact<N>((1 - mean) * total)};
    }
    const double slack = value_of(logarithms.scatter) == 0 ? 0 : -std::expm1(means[1]) - std::exp(means[0]);
    // Taking ψ(a) as ln(a − ½) gives the start, which for large shapes is already as good as doubles allow.
    Parameters<double> at{0.5 + std::exp(means[0]) / (2 * slack), 0.5 + std::exp(means[1]) / (2 * slack)};
    for (int round = 0; round < 100 && is_valid(at) && std::min(at[0], at[1]) < 1e5; ++round) {
      const double both = digamma(at[0] + at[1]);
      const auto step =
          solve_linear(information(at[0], at[1]), {means[0] + both - digamma(at[0]), means[1] + both - digamma(at[1])});
      if (!step || std::abs((*step)[0]) / at[0] + std::abs((*step)[1]) / at[1] < 1e-14) break;
      for (std::size_t i = 0; i < 2; ++i) at[i] = std::max(at[i] + (*step)[i], at[i] / 4);
    }
    return {inexact<N>(at[0]), inexact<N>(at[1])};
  }

  static Logarithm density(double x, const Parameters<double>& at) {
    return power(x, at[0] - 1) * power(1 - x, at[1] - 1) * e_to(-log_beta(at[0], at[1]));
  }
  static Quantity density(const Quantity& x, const Parameters<Quantity>& at) {
    return Quantity::approximate(std::exp(density(x.value(), {at[0].value(), at[1].value()}).value));
  }
};

template <>
class estimation::Estimator<Beta> final : public SamplingModel {
 public:
  Estimator(const Beta& family, const Place& /*place*/) {
    describe(family);
    takes_logarithm = takes_complement = true;
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    const double n = sample.n.value();
    const double of_x = need(sample.statistics.mean, "sumOfLogs").value();
    const double of_rest = need(sample.log_complement, "sumOfLogComplements").value();
    const auto logarithm = [=](std::span<const double> at) {
      return n * ((at[0] - 1) * of_x + (at[1] - 1) * of_rest - Beta::log_beta(at[0], at[1]));
    };
    const auto information = [=](std::span<const double> at) {
      SmallMatrix matrix = Beta::information(at[0], at[1]);
      for (std::vector<double>& row : matrix) row = {n * row[0], n * row[1]};
      return matrix;
    };
    const double scatter = sample.statistics.scatter ? sample.statistics.scatter->value() : NAN;
    const Parameters<double> top =
        Beta::mle<double>({.weight = n, .mean = of_x, .scatter = scatter, .partner_mean = of_rest});
    return smooth_shape({logarithm, information, 2, sample.n,
                         Beta::is_valid(top) ? std::vector{top[0], top[1]} : std::vector<double>()});
  }

  [[nodiscard]] Point moments(const SampleStatistics& sample, const Shape& /*likelihood*/) const override {
    const auto& [mean, scatter] = sample.values;
    if (!mean || !scatter || scatter->sign() == 0) return {};
    const Quantity total = *mean * (1 - *mean) * sample.n / *scatter - 1;
    return total.sign() > 0 ? Point{*mean * total, (1 - *mean) * total} : Point{};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    for (double& value : values) {
      const double own = draw_gamma(random, point[0]);
      // Under a small shape, values lie nearer to an end than doubles can show.
      value = std::clamp(own / (own + draw_gamma(random, point[1])), 1e-100, std::nextafter(1.0, 0.0));
    }
  }
};

}  // namespace bayeskit
