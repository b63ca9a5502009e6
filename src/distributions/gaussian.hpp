#pragma once

#include <numbers>

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

struct Gaussian : Family {
  static constexpr std::string_view name = "gaussian";
  static constexpr std::string_view short_name = "N";
  static constexpr Phrase title{"Gaussian", "高斯分布"};
  static constexpr Phrase in_sentence{"normal", "正态分布"};
  static constexpr std::array parameters{ParameterDescription{"mean", "μ", {"Mean", "均值"}},
                                         ParameterDescription{"variance", "σ²", {"Variance", "方差"}, 0}};
  static constexpr bool needs_spread = true;
  static constexpr bool is_bell = true;
  static constexpr bool is_symmetric = true;

  std::optional<Given<>> known_mean{};
  std::optional<Given<Bound::positive>> known_variance{}, known_standard_deviation{};

  static DensityText in_symbols() { return {"exp(-(x - μ)^2/(2σ^2))/sqrt(2πσ^2)"}; }
  static Phrase support() { return {"a finite number", "有限的数"}; }
  static bool supports(double x) { return std::isfinite(x); }
  static bool is_valid(const Parameters<double>& at) { return at[1] > 0; }
  static double mean(const Parameters<double>& at) { return at[0]; }
  static double variance(const Parameters<double>& at) { return at[1]; }
  static std::vector<double> landmarks(const Parameters<double>& at) { return {at[0]}; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {sample.mean, sample.scatter / sample.weight};
  }

  template <Number N>
  static N unbiased_variance(const Summary<N>& sample) {
    return sample.scatter / (sample.weight - 1);
  }

  // The density is peak · e^exponent. The parts stand alone so that a loop over cells can work out the peak and the
  // curvature once, and take the exponent over SIMD vectors.
  static Logarithm peak(double variance) { return power(2 * std::numbers::pi * variance, -0.5); }
  static double curvature(double variance) { return -0.5 / variance; }
  template <class Lanes>
  static Lanes exponent(Lanes x, Lanes mean, Lanes curvature) {
    const Lanes distance = x - mean;
    return distance * distance * curvature;
  }

  static Logarithm density(double x, const Parameters<double>& at) {
    const auto [mean, variance] = at;
    return peak(variance) * e_to(exponent(x, mean, curvature(variance)));
  }
  static Quantity density(const Quantity& x, const Parameters<Quantity>& at) {
    return Quantity::approximate(std::exp(density(x.value(), {at[0].value(), at[1].value()}).value));
  }
};

// Works on the sample's statistics, so that it serves the log-normal too.
template <>
class estimation::Estimator<Gaussian> : public SamplingModel {
 public:
  Estimator(const Gaussian& family, const Place& place) {
    describe(family);
    const auto& deviation = family.known_standard_deviation;
    known_keys = {"knownMean", "knownVariance", "knownStandardDeviation"};
    place.forbid(family.known_variance && deviation, known_keys[1], known_keys[2]);
    place.forbid(family.known_mean && deviation, known_keys[0], known_keys[2]);
    mean_ = family.known_mean;
    variance_ = family.known_variance;
    if (deviation) variance_ = pow(*deviation, 2);
    leave_out_known(place);
    if (deviation) letters = {{std::string(known_keys[2]), algebra::symbol("σ"), *deviation}};
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    const Quantity& center = need(sample.statistics.mean, takes_logarithm ? "sumOfLogs" : "sum");
    if (variance_) return normal_shape(sample.n / *variance_, center);
    return inverse_gamma_shape(sample.n, scatter(sample), mean_ ? std::nullopt : std::optional(center));
  }

  [[nodiscard]] std::optional<Mass> constant(const SampleStatistics& sample) const override {
    if (!sample.statistics.scatter) return {};
    const double variance = variance_ ? variance_->value() : 1;
    const double spread = variance_ ? sample.statistics.scatter->value() * Gaussian::curvature(variance) : 0;
    const double jacobian = takes_logarithm ? -sample.statistics.mean->value() : 0;
    return Mass::from_log(sample.n.value() * (Gaussian::peak(variance).value + jacobian) + spread);
  }

  // Any other sum of squares has the same value on two values that lie one deviation either side of the mean.
  [[nodiscard]] algebra::Values figures(const SampleStatistics& sample) const override {
    algebra::Values known_figures = SamplingModel::figures(sample);
    const auto& [mean, own_scatter] = sample.statistics;
    if (sample.empty() || !mean) return known_figures;
    const Quantity reach = sqrt(own_scatter.value_or(0) / sample.n);
    for (const Quantity& each : {*mean - reach, *mean + reach})
      known_figures.sample.push_back(takes_logarithm ? exp(each) : each);
    known_figures.weights.assign(2, sample.n / 2);
    return known_figures;
  }

  [[nodiscard]] Point moments(const SampleStatistics& sample, const Shape& /*likelihood*/) const override {
    if (variance_) return {*sample.statistics.mean};
    const auto [mean, variance] = Gaussian::mle<Quantity>({sample.n, *sample.statistics.mean, scatter(sample)});
    return mean_ ? Point{variance} : Point{mean, variance};
  }

  [[nodiscard]] std::optional<Quantity> unbiased_variance(const SampleStatistics& sample) const override {
    if (variance_ || freedom(sample).sign() <= 0) return {};
    return scatter(sample) / freedom(sample);
  }

  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t parameter,
                                                   double tail) const override {
    const Quantity& mean = *sample.statistics.mean;
    if (variance_) return normal_law(mean, *variance_ / sample.n).between(tail);
    const auto unbiased = unbiased_variance(sample);
    if (!unbiased || unbiased->sign() == 0) return {};
    if (!mean_ && parameter == 0) return student_law(freedom(sample), mean, *unbiased / sample.n).between(tail);
    // S/σ² is chi-squared.
    return inverse_gamma_law(freedom(sample) / 2, scatter(sample) / 2).between(tail);
  }

  void restate(Estimates& estimates) const override {
    if (!variance_ && !takes_logarithm) estimates.push_back({"standardDeviation", sqrt(estimates.back().value)});
  }

  [[nodiscard]] Distribution predictive(const Distribution& posterior) const override {
    if (variance_) {
      const auto names = density->parameter_names;
      return {takes_logarithm ? "lognormal" : "normal",
              {{std::string(names[0]), posterior[0]}, {std::string(names[1]), posterior[1] + *variance_}}};
    }
    const Quantity squared_scale = posterior[1] / posterior[0] * (mean_ ? 1 : 1 + 1 / posterior[3]);
    return {takes_logarithm ? "log-student-t" : "student-t",
            {{"degreesOfFreedom", 2 * posterior[0]},
             {"location", mean_ ? *mean_ : posterior[2]},
             {"scale", sqrt(squared_scale)}}};
  }

  [[nodiscard]] bool is_valid(std::span<const double> point) const override { return variance_ || point.back() > 0; }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    const double mean = mean_ ? mean_->value() : point.front();
    const double deviation = std::sqrt(variance_ ? variance_->value() : point.back());
    for (double& value : values) value = mean + deviation * draw_normal(random);
  }

 protected:
  Estimator() = default;

  void leave_out_known(const Place& place) {
    place.forbid(mean_ && variance_, known_keys[0], known_keys[1]);
    if (variance_) set_known(1, known_keys[1], *variance_);
    if (mean_) set_known(0, known_keys[0], *mean_);
  }

  std::optional<Quantity> mean_;  // these two hold what is known
  std::optional<Quantity> variance_;

 private:
  [[nodiscard]] Quantity freedom(const SampleStatistics& sample) const { return mean_ ? sample.n : sample.n - 1; }

  // About the known mean, or else the sample's.
  [[nodiscard]] Quantity scatter(const SampleStatistics& sample) const {
    const Quantity& own = need(sample.statistics.scatter, takes_logarithm ? "sumOfSquaredLogs" : "sumOfSquares");
    return mean_ ? own + sample.n * pow(*sample.statistics.mean - *mean_, 2) : own;
  }
};

}  // namespace bayeskit
