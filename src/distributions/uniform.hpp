#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"

namespace bayeskit {

struct Uniform : Family {
  static constexpr std::string_view name = "uniform";
  static constexpr std::string_view short_name = "U";
  static constexpr Phrase title{"Uniform", "均匀分布"};
  static constexpr Phrase in_sentence{"uniform", title.chinese};
  static constexpr std::array parameters{ParameterDescription{"min", "a", {"Lower end", "下端"}},
                                         ParameterDescription{"max", "b", {"Upper end", "上端"}}};
  static constexpr bool needs_range = true;
  static constexpr bool needs_spread = true;
  static constexpr bool is_level = true;

  std::optional<Given<>> known_min{}, known_max{};

  static DensityText in_symbols() { return {"1/(b - a)", "a", "b"}; }
  static Phrase support() { return {"a finite number", "有限的数"}; }
  static bool supports(double x) { return std::isfinite(x); }
  static bool is_valid(const Parameters<double>& at) { return at[0] < at[1]; }
  static double mean(const Parameters<double>& at) { return (at[0] + at[1]) / 2; }
  static double variance(const Parameters<double>& at) { return (at[1] - at[0]) * (at[1] - at[0]) / 12; }
  static std::vector<double> landmarks(const Parameters<double>& at) { return {at[0], at[1]}; }

  template <Number N>
  static Parameters<N> mle(const Summary<N>& sample) {
    return {sample.least, sample.greatest};
  }

  template <Number N>
  static Product<N> density(const N& x, const Parameters<N>& at) {
    const auto& [min, max] = at;
    return x < min || x > max ? power(N(0), 1) : power(max - min, -1);
  }
};

template <>
class estimation::Estimator<Uniform> final : public SamplingModel {
 public:
  Estimator(const Uniform& family, const Place& place) {
    describe(family);
    estimates_ends = true;
    known_keys = {"knownMin", "knownMax"};
    place.forbid(family.known_min && family.known_max, known_keys[0], known_keys[1]);
    if (family.known_max) {
      known_ = KnownEnd::upper;
      end_ = *family.known_max;
      set_known(1, known_keys[1], end_);
      support = say({"at most {end}", "不大于 {end} 的数"}, {{"end", end_}});
    } else if (family.known_min) {
      known_ = KnownEnd::lower;
      end_ = *family.known_min;
      set_known(0, known_keys[0], end_);
      support = say({"at least {end}", "不小于 {end} 的数"}, {{"end", end_}});
    }
  }

  [[nodiscard]] bool supports(double x) const override {
    return Uniform::supports(x) && (known_ != KnownEnd::lower || x >= end_.value()) &&
           (known_ != KnownEnd::upper || x <= end_.value());
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    const auto [least, greatest] = span_of(sample);
    return pareto_shape(sample.n, least, greatest, known_);
  }

  // The mean is the midpoint, and the variance a twelfth of the squared width.
  [[nodiscard]] Point moments(const SampleStatistics& sample, const Shape& /*likelihood*/) const override {
    const auto& [mean, scatter] = sample.values;
    if (mean && known_ != KnownEnd::neither) return {2 * *mean - end_};
    if (!mean || !scatter) return {};
    const Quantity half = sqrt(3 * *scatter / sample.n);
    return {*mean - half, *mean + half};
  }

  // The gap beyond an extreme, over the sample's width, is Pareto less 1. The shortest interval starts at the extreme.
  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t parameter,
                                                   double tail) const override {
    const auto [least, greatest] = span_of(sample);
    const double shape = sample.n.value() - (known_ == KnownEnd::neither ? 1 : 0);
    if (shape <= 0 || least == greatest) return {};
    const double gap = (greatest - least).value() * std::expm1(-std::log(2 * tail) / shape);
    if (known_ == KnownEnd::lower || parameter == 1) return Interval{greatest.value(), greatest.value() + gap};
    return Interval{least.value() - gap, least.value()};
  }

  [[nodiscard]] bool is_valid(std::span<const double> point) const override { return Uniform::is_valid(ends(point)); }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    const auto [min, max] = ends(point);
    for (double& value : values) value = min + (max - min) * random.uniform();
  }

 private:
  [[nodiscard]] Parameters<double> ends(std::span<const double> point) const {
    return {known_ == KnownEnd::lower ? end_.value() : point.front(),
            known_ == KnownEnd::upper ? end_.value() : point.back()};
  }

  // The narrowest interval that holds the values and the known end.
  [[nodiscard]] Parameters<Quantity> span_of(const SampleStatistics& sample) const {
    if (sample.empty()) return {end_, end_};
    return Uniform::mle<Quantity>({.least = known_ == KnownEnd::lower ? end_ : need(sample.least, "min"),
                                   .greatest = known_ == KnownEnd::upper ? end_ : need(sample.greatest, "max")});
  }

  KnownEnd known_ = KnownEnd::neither;
  Quantity end_;
};

}  // namespace bayeskit
