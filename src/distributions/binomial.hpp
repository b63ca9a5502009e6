#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

struct Binomial : Family {
  static constexpr std::string_view name = "binomial";
  static constexpr std::string_view short_name = "B";
  static constexpr Phrase title{"Binomial", "二项分布"};
  static constexpr Phrase in_sentence{"binomial", title.chinese};
  static constexpr std::array parameters{success_chance};
  static constexpr Setting setting{"trials", "m"};
  static constexpr bool is_discrete = true;

  Whole<1, 1'000'000'000> trials{};
  bool operator==(const Binomial& other) const { return trials == other.trials; }

  [[nodiscard]] int tries() const { return static_cast<int>(trials.value); }
  static DensityText in_symbols() { return {"C(m, x) p^x (1 - p)^(m - x)", "0", "m"}; }
  static Phrase support() { return {"a whole number from 0 to the number of trials", " 0 到试验次数之间的整数"}; }
  [[nodiscard]] bool supports(double x) const { return x >= 0 && x <= tries() && is_whole(x); }
  static bool is_valid(const Parameters<double>& at) { return at[0] >= 0 && at[0] <= 1; }
  [[nodiscard]] double mean(const Parameters<double>& at) const { return tries() * at[0]; }
  [[nodiscard]] double variance(const Parameters<double>& at) const { return tries() * at[0] * (1 - at[0]); }

  template <Number N>
  [[nodiscard]] Parameters<N> mle(const Summary<N>& sample) const {
    return {sample.mean / tries()};
  }

  template <Number N>
  [[nodiscard]] Product<N> density(const N& x, const Parameters<N>& at) const {
    const N& p = at[0];
    return choose(N(tries()), x) * power(p, x) * power(1 - p, tries() - x);
  }
};

template <>
class estimation::Estimator<Binomial> : public SamplingModel {
 public:
  Estimator(const Binomial& family, const Place& /*place*/) {
    describe(family);
    trials = family.tries();
    predicts_by_means = trials == 1;
    has_base = trials > 1;
    letters = {{"trials", algebra::symbol("m"), trials}};
  }

  [[nodiscard]] Mass base(const Quantity& x) const override {
    return Mass::settled(x.is_exact() ? choose(Quantity(trials), x) : x, choose(trials, x.value()).value);
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    return beta_shape(sample.sum(), failures(sample));
  }

  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t /*parameter*/,
                                                   double tail) const override {
    return proportion_interval(sample.sum(), failures(sample), tail);
  }

  [[nodiscard]] Distribution predictive(const Distribution& beta) const override {
    return {"beta-binomial", {{"trials", trials}, {"alpha", beta[0]}, {"beta", beta[1]}}};
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    for (double& value : values) value = draw_binomial(random, trials, point[0]);
  }

 private:
  [[nodiscard]] Quantity failures(const SampleStatistics& sample) const { return sample.n * trials - sample.sum(); }
};

}  // namespace bayeskit
