#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

// Trials up to the first success (from 1), or failures before it (from 0).
struct Geometric : Family {
  static constexpr std::string_view name = "geometric";
  static constexpr std::array<std::string_view, 1> parameter_names{"p"};
  static constexpr std::array<std::string_view, 1> setting_names{"from"};
  static constexpr bool is_discrete = true;

  int from = 1;
  Phrase support{"a whole number, 1 or more (set from: 0 to count failures)",
                 "正整数（若计的是失败次数，请设 from: 0）"};

  void configure(const Input& options) {
    if (const Input given = options["from"]) from = static_cast<int>(given.integer(0, 1));
    if (from == 0) support = {"a whole number, zero or more", "非负整数"};
  }

  [[nodiscard]] bool supports(double x) const { return x >= from && std::isfinite(x) && is_whole(x); }
  static bool is_valid(const Parameters<double>& parameters) { return parameters[0] > 0 && parameters[0] <= 1; }

  template <Number N>
  [[nodiscard]] Parameters<N> mle(const Summary<N>& sample) const {
    return {1 / (sample.mean + (1 - from))};
  }

  template <Number N>
  [[nodiscard]] Product<N> density(const N& x, const Parameters<N>& parameters) const {
    const N& p = parameters[0];
    return power(1 - p, x - from) * power(p, 1);
  }
};

template <>
class estimation::Estimator<Geometric> final : public Model {
 public:
  explicit Estimator(const Input& options) {
    describe(Geometric::name, options);
    family_.configure(options);
    formula = family_.from == 1 ? "p (1 - p)^{x_i - 1}" : "p (1 - p)^{x_i}";
  }

  [[nodiscard]] SharedShape likelihood(const Sample& sample) const override {
    return beta_shape({"n", sample.n}, {family_.from == 1 ? R"(\sum x_i - n)" : R"(\sum x_i)", failures(sample)});
  }

  // The last trial is a success by design, so the upper end does not count it.
  [[nodiscard]] std::optional<Interval> confidence(const Sample& sample, std::size_t /*parameter*/,
                                                   double tail) const override {
    return Interval{beta_law(sample.n, failures(sample) + 1).quantile(tail),
                    beta_law(sample.n, failures(sample)).quantile(1 - tail)};
  }

  [[nodiscard]] Distribution predictive(const Distribution& beta) const override {
    return {"beta-geometric", beta.parameters};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    for (double& value : values) value = family_.from + std::floor(draw_exponential(random) / -std::log1p(-point[0]));
  }

 private:
  [[nodiscard]] Quantity failures(const Sample& sample) const { return sample.sum() - sample.n * family_.from; }

  Geometric family_;
};

}  // namespace bayeskit
