#pragma once

#include "distributions/gaussian.hpp"

namespace bayeskit {

// ln x is Gaussian, and the parameters are those of ln x.
struct LogNormal : Family {
  static constexpr std::string_view name = "lognormal";
  static constexpr std::array<std::string_view, 2> parameter_names{"logMean", "logVariance"};
  static constexpr bool needs_spread = true;
  static constexpr Phrase support{"more than zero", "正数"};

  static bool supports(double x) { return x > 0 && std::isfinite(x); }
  static bool is_valid(const Parameters<double>& parameters) { return Gaussian::is_valid(parameters); }
  static double statistic(double x) { return std::log(x); }
  static double value_with_statistic(double statistic) { return std::exp(statistic); }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& logarithms) {
    return Gaussian::mle(logarithms);
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& parameters) {
    using std::log;
    return Gaussian::density(log(x), parameters) * power(x, -1);
  }
};

template <>
class estimation::Estimator<LogNormal> final : public Estimator<Gaussian> {
 public:
  explicit Estimator(const Input& options)
      : Estimator<Gaussian>(LogNormal::name, options, {"knownLogMean", "knownLogVariance"}) {
    takes_logarithm = true;
    formula = fill(R"(\frac{1}{x_i \sqrt{2 \pi #1}} \exp\left(-\frac{(\ln x_i - \mu)^2}{2 #1}\right))",
                   {variance_ ? R"(\sigma^2)" : "v"})
                  .symbols;
  }

  // The mean is exp(μ + v/2), and the variance over its square is exp(v) − 1.
  [[nodiscard]] Point moments(const Sample& sample) const override {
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
