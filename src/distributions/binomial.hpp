#pragma once

#include "distributions/estimator.hpp"
#include "distributions/family.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"

namespace bayeskit {

struct Binomial : Family {
  static constexpr std::string_view name = "binomial";
  static constexpr std::array<std::string_view, 1> parameter_names{"p"};
  static constexpr std::array<std::string_view, 1> setting_names{"trials"};
  static constexpr bool is_discrete = true;
  static constexpr Phrase support{"a whole number from 0 to the number of trials", " 0 到试验次数之间的整数"};

  int trials = 1;

  void configure(const Input& options) { trials = static_cast<int>(options["trials"].integer(1, 1'000'000'000)); }

  [[nodiscard]] bool supports(double x) const { return x >= 0 && x <= trials && is_whole(x); }
  static bool is_valid(const Parameters<double>& parameters) { return parameters[0] >= 0 && parameters[0] <= 1; }

  template <Number N>
  [[nodiscard]] Parameters<N> mle(const Summary<N>& sample) const {
    return {sample.mean / trials};
  }

  template <Number N>
  [[nodiscard]] Product<N> density(const N& x, const Parameters<N>& parameters) const {
    const N& p = parameters[0];
    return choose(N(trials), x) * power(p, x) * power(1 - p, trials - x);
  }
};

template <>
class estimation::Estimator<Binomial> : public Model {
 public:
  explicit Estimator(const Input& options) {
    describe(Binomial::name, options);
    Binomial family;
    family.configure(options);
    trials = family.trials;
    has_base = trials > 1;
    formula = R"(\binom{m}{x_i} p^{x_i} (1 - p)^{m - x_i})";
  }

  [[nodiscard]] Mass base(const Quantity& x) const override {
    return Mass::settled(x.is_exact() ? choose(Quantity(trials), x) : x, choose(trials, x.value()).value);
  }

  [[nodiscard]] SharedShape likelihood(const Sample& sample) const override {
    return beta_shape({"N_H", sample.sum(), R"(\sum x_i)"},
                      {"N_T", failures(sample), trials == 1 ? R"(n - \sum x_i)" : R"(n m - \sum x_i)"});
  }

  [[nodiscard]] std::optional<Interval> confidence(const Sample& sample, std::size_t /*parameter*/,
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
  [[nodiscard]] Quantity failures(const Sample& sample) const { return sample.n * trials - sample.sum(); }
};

}  // namespace bayeskit
