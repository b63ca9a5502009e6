#pragma once

#include "distributions/gaussian.hpp"

namespace bayeskit {

// ln x is Gaussian, and the parameters are those of ln x.
struct LogNormal : Family {
  static constexpr std::string_view name = "lognormal";
  static constexpr std::string_view short_name = "LogN";
  static constexpr Phrase title{"Log-normal", "对数正态分布"};
  static constexpr Phrase in_sentence{"log-normal", title.chinese};
  static constexpr std::array parameters{
      ParameterDescription{"logMean", "μ", {"Mean of ln x", "ln x 的均值"}},
      ParameterDescription{"logVariance", "σ²", {"Variance of ln x", "ln x 的方差"}, 0}};
  static constexpr bool needs_spread = true;
  static constexpr bool is_bell = true;

  std::optional<Given<>> known_log_mean{};
  std::optional<Given<Bound::positive>> known_log_variance{};

  static DensityText in_symbols() { return {"exp(-(ln(x) - μ)^2/(2σ^2))/(x sqrt(2πσ^2))", "0"}; }
  static Phrase support() { return {"more than zero", "正数"}; }
  static bool supports(double x) { return x > 0 && std::isfinite(x); }
  static bool is_valid(const Parameters<double>& at) { return Gaussian::is_valid(at); }
  static double statistic(double x) { return std::log(x); }
  static double value_with_statistic(double statistic) { return std::exp(statistic); }
  static double mean(const Parameters<double>& at) { return std::exp(at[0] + at[1] / 2); }
  static double variance(const Parameters<double>& at) { return std::expm1(at[1]) * std::exp(2 * at[0] + at[1]); }
  static std::vector<double> landmarks(const Parameters<double>& at) { return {0, std::exp(at[0])}; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& logarithms) {
    return Gaussian::mle(logarithms);
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& at) {
    using std::log;
    return Gaussian::density(log(x), at) * power(x, -1);
  }
};

template <>
class estimation::Estimator<LogNormal> final : public Estimator<Gaussian> {
 public:
  Estimator(const LogNormal& family, const Place& place) {
    describe(family);
    known_keys = {"knownLogMean", "knownLogVariance"};
    mean_ = family.known_log_mean;
    variance_ = family.known_log_variance;
    leave_out_known(place);
    takes_logarithm = true;
  }

  // The mean is exp(μ + v/2), and the variance over its square is exp(v) − 1.
  [[nodiscard]] Point moments(const SampleStatistics& sample, const Shape& /*likelihood*/) const override {
    const auto& [mean, scatter] = sample.values;
    if (!mean || !scatter) return {};
    if (variance_) return {log(*mean) - *variance_ / 2};
    if (mean_) return log(*mean) < *mean_ ? Point{} : Point{2 * (log(*mean) - *mean_)};
    const Quantity variance = Quantity::approximate(std::log1p((*scatter / sample.n / *mean / *mean).value()));
    return {log(*mean) - variance / 2, variance};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    Estimator<Gaussian>::draw(random, point, values);
    for (double& value : values) value = std::exp(value);
  }
};

}  // namespace bayeskit
