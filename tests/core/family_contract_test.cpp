// One contract for every family, and every choice of known parameters. The densities are written from the definitions.
#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <cmath>
#include <functional>
#include <numbers>

#include "convert/table.hpp"
#include "estimation/models.hpp"
#include "estimation/plots.hpp"
#include "estimation/report.hpp"
#include "numeric/quadrature.hpp"
#include "table/label_table.hpp"

using namespace bayeskit;
using namespace bayeskit::estimation;
using std::log;

namespace {

// The free parameters, in order.
using At = std::vector<double>;

struct Belief {
  Prior prior;
  double (*log_density)(const At&);
};

struct Case {
  FamilyOptions family;
  ByName<Given<>> truth;
  Belief belief;
  double (*log_density)(double x, const At&);  // for a categorical, x is the position of the label
};

double log_normal(double x, double mean, double variance) {
  return -(x - mean) * (x - mean) / (2 * variance) - log(2 * std::numbers::pi * variance) / 2;
}
double log_lognormal(double x, double mean, double variance) { return log_normal(log(x), mean, variance) - log(x); }
double log_uniform(double x, double min, double max) { return x < min || x > max ? -HUGE_VAL : -log(max - min); }
double log_trials(double successes, double failures, double p) { return successes * log(p) + failures * log(1 - p); }
double log_inverse_gamma(double variance) { return -4 * log(variance) - 2 / variance; }
double log_gamma_density(double x, double shape, double rate) {
  return shape * log(rate) + (shape - 1) * log(x) - rate * x - std::lgamma(shape);
}
double log_weibull(double x, double shape, double scale) {
  return log(shape / scale) + (shape - 1) * log(x / scale) - std::pow(x / scale, shape);
}
double log_pareto(double width) { return width < 2.9 ? -HUGE_VAL : -4 * log(width); }

std::vector<Case> cases() {
  const Belief on_p{BetaPrior{3, 4}, [](const At& at) { return log_trials(2, 3, at[0]); }};
  const Belief on_rate{GammaPrior{3, 2}, [](const At& at) { return 2 * log(at[0]) - 2 * at[0]; }};
  const Belief on_mean{NormalPrior{2, 0.5}, [](const At& at) { return log_normal(at[0], 2, 0.5); }};
  const Belief on_variance{InverseGammaPrior{3, 2}, [](const At& at) { return log_inverse_gamma(at[0]); }};
  const Belief on_both{NormalInverseGammaPrior{2, 3, 3, 2},
                       [](const At& at) { return log_normal(at[0], 2, at[1] / 3) + log_inverse_gamma(at[1]); }};
  const Belief flat{FlatPrior{}, [](const At&) { return 0.0; }};
  // clang-format off
  return {
      {Bernoulli{}, {{"p", 0.3}}, on_p, [](double x, const At& at) { return log_trials(x, 1 - x, at[0]); }},
      {Binomial{.trials = 6}, {{"p", 0.3}}, on_p,
       [](double x, const At& at) { return log_trials(x, 6 - x, at[0]) + log(720) - std::lgamma(x + 1) - std::lgamma(7 - x); }},
      {Geometric{}, {{"p", 0.3}}, on_p, [](double x, const At& at) { return log_trials(1, x - 1, at[0]); }},
      {Geometric{.from = 0}, {{"p", 0.3}}, on_p, [](double x, const At& at) { return log_trials(1, x, at[0]); }},
      {Poisson{}, {{"rate", 2.5}}, on_rate, [](double x, const At& at) { return x * log(at[0]) - at[0] - std::lgamma(x + 1); }},
      {Exponential{}, {{"rate", 2.5}}, on_rate, [](double x, const At& at) { return log(at[0]) - at[0] * x; }},
      {Gaussian{}, {{"mean", 1}, {"variance", 2}}, on_both, [](double x, const At& at) { return log_normal(x, at[0], at[1]); }},
      {Gaussian{.known_variance = 2}, {{"mean", 1}}, on_mean, [](double x, const At& at) { return log_normal(x, at[0], 2); }},
      {Gaussian{.known_mean = 1}, {{"variance", 2}}, on_variance, [](double x, const At& at) { return log_normal(x, 1, at[0]); }},
      {LogNormal{}, {{"logMean", 1}, {"logVariance", 0.3}}, on_both,
       [](double x, const At& at) { return log_lognormal(x, at[0], at[1]); }},
      {LogNormal{.known_log_variance = 0.3}, {{"logMean", 1}}, on_mean,
       [](double x, const At& at) { return log_lognormal(x, at[0], 0.3); }},
      {LogNormal{.known_log_mean = 1}, {{"logVariance", 0.6}}, on_variance,
       [](double x, const At& at) { return log_lognormal(x, 1, at[0]); }},
      {Uniform{}, {{"min", 1}, {"max", 4}}, flat,
       [](double x, const At& at) { return log_uniform(x, at[0], at[1]); }},
      {Uniform{.known_min = 1}, {{"max", 4}}, {ParetoPrior{3, 2.9}, [](const At& at) { return log_pareto(at[0] - 1); }},
       [](double x, const At& at) { return log_uniform(x, 1, at[0]); }},
      {Uniform{.known_max = 4}, {{"min", 1}}, {ParetoPrior{3, 2.9}, [](const At& at) { return log_pareto(4 - at[0]); }},
       [](double x, const At& at) { return log_uniform(x, at[0], 4); }},
      {Gamma{}, {{"shape", 3}, {"rate", 2}}, flat, [](double x, const At& at) { return log_gamma_density(x, at[0], at[1]); }},
      {Gamma{.known_shape = 0.7}, {{"rate", 2}}, on_rate, [](double x, const At& at) { return log_gamma_density(x, 0.7, at[0]); }},
      {Beta{}, {{"alpha", 2}, {"beta", 3}}, flat, [](double x, const At& at) {
         return log_trials(at[0] - 1, at[1] - 1, x) + std::lgamma(at[0] + at[1]) - std::lgamma(at[0]) - std::lgamma(at[1]); }},
      {Weibull{}, {{"shape", 1.5}, {"scale", 2}}, flat, [](double x, const At& at) { return log_weibull(x, at[0], at[1]); }},
      {Weibull{.known_shape = 3}, {{"scale", 2}}, flat, [](double x, const At& at) { return log_weibull(x, 3, at[0]); }},
      {Categorical{{{0, 1, 2}}}, {{"0", 0.5}, {"1", 0.3}, {"2", 0.2}},
       {DirichletPrior{std::vector<GivenPositive>{2, 3, 4}},
        [](const At& at) { return log(at[0]) + 2 * log(at[1]) + 3 * log(1 - at[0] - at[1]); }},
       [](double x, const At& at) { return log(x == 0 ? at[0] : x == 1 ? at[1] : 1 - at[0] - at[1]); }},
  };
  // clang-format on
}

std::string_view name_of(const Case& each) {
  return std::visit([](const auto& family) { return family.name; }, each.family);
}

// Compass search, which needs no derivative and so also finds a maximum on an edge.
At maximise(const std::function<double(const At&)>& objective, At best) {
  for (double step = 0.1; step > 1e-9;) {
    const At before = best;
    for (std::size_t move = 0; move < 2 * best.size(); ++move) {
      At neighbour = best;
      neighbour[move / 2] += move % 2 == 0 ? step : -step;
      if (objective(neighbour) > objective(best)) best = neighbour;
    }
    if (best == before) step /= 2;
  }
  return best;
}

Catch::Approx near(double wanted, double margin) { return Catch::Approx(wanted).epsilon(0).margin(margin); }

void check_near(const At& found, const At& wanted, double margin) {
  for (std::size_t i = 0; i < wanted.size(); ++i) CHECK(found.at(i) == near(wanted[i], margin));
}

}  // namespace

TEST_CASE("every family has a case", "[families]") {
  for (const auto& [name, description] : describe_families()) CHECK(std::ranges::contains(cases(), name, name_of));
}

TEST_CASE("a family describes the ends of its support and the options that it needs", "[families]") {
  using Ends = std::pair<double, double>;
  const ByName<FamilyDescription> all = describe_families();
  const auto described = [&](std::string_view name) { return item_named(all, name); };
  const auto ends = [&](std::string_view name) { return Ends{described(name).lower, described(name).upper}; };
  for (const char* name : {"bernoulli", "beta"}) CHECK(ends(name) == Ends{0, 1});
  for (const char* name : {"binomial", "exponential", "gamma", "lognormal", "poisson", "weibull"})
    CHECK(ends(name) == Ends{0, HUGE_VAL});
  for (const char* name : {"categorical", "gaussian", "uniform"}) CHECK(ends(name) == Ends{-HUGE_VAL, HUGE_VAL});
  CHECK(ends("geometric") == Ends{1, HUGE_VAL});
  CHECK(described("binomial").needs == std::vector<std::string_view>{"trials"});
  CHECK(described("geometric").needs.empty());
  CHECK(described("gaussian").notation == "N");
  CHECK_FALSE(described("categorical").notation.has_value());
}

TEST_CASE("every family keeps the contract of estimation", "[families]") {
  const std::size_t position = GENERATE(range<std::size_t>(0, cases().size()));
  const Case each = cases()[position];
  CAPTURE(name_of(each), each.truth[0].name, each.truth.size());
  const EstimateOptions options{each.family, each.belief.prior};
  const auto draw = [&](std::int64_t n, std::int64_t seed = 7) {
    const Drawn drawn = draw_sample({each.family, each.truth, n, seed});
    return RawData(drawn.values.begin(), drawn.values.end());
  };
  const RawData data = draw(30);
  const auto first = [&](std::ptrdiff_t count) { return RawData(data.begin(), data.begin() + count); };
  const Estimation estimation(data, options);
  // Catch2 comes through here again for each section, and a derivation is slow under the sanitizers.
  static std::vector<Estimate> reports;
  if (reports.size() <= position) reports.resize(position + 1);
  Estimate& result = reports[position];
  if (result.parameters.empty()) result = report(estimation);
  const std::size_t free = estimation.model().free_parameters();
  const auto at = [&](const auto& estimates) {
    At point;
    for (std::size_t i = 0; i < free; ++i) point.push_back(estimates.at(i).value.value());
    return point;
  };
  const At truth = at(each.truth);
  const bool is_conjugate = estimation.posterior()->is_proper();
  const auto log_likelihood = [&](const At& point) {
    double sum = 0;
    for (const Label& x : data) sum += each.log_density(x.number, point);
    return sum;
  };

  SECTION("a numerical maximiser agrees with the MLE and the MAP") {
    const auto log_posterior = [&](const At& point) { return log_likelihood(point) + each.belief.log_density(point); };
    check_near(at(result.mle), maximise(log_likelihood, truth), 5e-7);
    check_near(at(result.map), maximise(log_posterior, truth), 5e-7);
    CHECK(at(Estimation(data, {each.family, FlatPrior{}}).map()) == at(result.mle));
  }

  SECTION("the log-likelihood and the loss are sums of log densities, and the information is their curvature") {
    CHECK(result.log_likelihood.value() == near(log_likelihood(at(result.mle)), 5e-10));
    CHECK(result.aic.value() == near(2 * static_cast<double>(free) - 2 * *result.log_likelihood, 5e-10));
    CHECK(result.objective.value().loss == near(-log_likelihood(at(result.map)), 5e-10));
    if (free == 1 && !estimation.model().estimates_ends) {
      const double peak = at(result.mle)[0];
      const double bend = 2 * log_likelihood({peak}) - log_likelihood({peak + 1e-4}) - log_likelihood({peak - 1e-4});
      CHECK(at(result.fisher_information)[0] / (bend * 1e8) == near(1, 5e-5));
    }
  }

  SECTION("its formula in symbols is its density, and the derivation's slope is that of the log-likelihood") {
    const Symbolic stated = symbolic(estimation);
    At whole = truth;
    if (estimation.model().estimates_shares) whole.push_back(1 - truth[0] - truth[1]);
    const algebra::Values values = stated.statement.at(stated.values, whole);
    const double x = data[0].number;
    const auto& pieces = stated.statement.pieces;
    const auto row = std::ranges::find(pieces, x, [](const auto& piece) { return evaluate(piece.lower); });
    const algebra::Expr& density = (pieces.size() == 1 ? pieces[0] : *row).density;
    CHECK(log(evaluate(density, values, x)) == near(each.log_density(x, truth), 1e-12));
    if (estimation.model().estimates_shares) return;
    const algebra::Maximum maximum = derive(estimation, stated, Goal::mle);
    for (std::size_t i = 0; i < free; ++i) {
      At ahead = truth;
      At behind = truth;
      ahead[i] += 1e-6;
      behind[i] -= 1e-6;
      const double slope = (log_likelihood(ahead) - log_likelihood(behind)) / 2e-6;
      CHECK(evaluate(maximum.parameters[i].derivative, values) == near(slope, 1e-5));
    }
  }

  SECTION("the MAP tends to the MLE, and every estimate to the truth") {
    const Estimation large(draw(50'000), options);
    check_near(at(large.map()), at(large.mle()), 5e-4);
    for (const At& estimates :
         {at(large.mle()), at(large.moments()), at(is_conjugate ? large.posterior_mean() : large.map())}) {
      for (std::size_t i = 0; i < free; ++i) CHECK(estimates[i] / truth[i] == near(1, 0.05));
    }
  }

  SECTION("statistics merged over blocks equal one pass, and weights equal repeats") {
    RawData repeated;
    for (int i = 0; i < 555; ++i) repeated.append_range(data);
    const Estimate merged = estimate(repeated, options);
    check_near(at(merged.mle), at(result.mle), 5e-12);
    check_near(at(Estimation(repeated, {each.family, {}, RawData(repeated.size(), 0.5)}).mle()), at(result.mle), 5e-12);
    check_near(at(Estimation(data, {each.family, options.prior, RawData(data.size(), 555)}).map()), at(merged.map),
               5e-12);
    CHECK(*merged.log_likelihood / *result.log_likelihood == near(555, 5e-9));
  }

  SECTION("the evidence is the product of successive predictions") {
    if (estimation.has_flat_prior()) return;
    double sum = 0;
    Notes notes;
    for (std::ptrdiff_t i = 0; i < std::ssize(data); ++i)
      sum += log(predict({first(i), options}, {*(data.begin() + i)}, notes).at(0).probability.value());
    CHECK(result.evidence.value().log == near(sum, 5e-10));
  }

  SECTION("confidence intervals cover the truth at least as often as they claim") {
    std::vector<int> covering(free);
    const auto interval = [&](const Estimation& small, std::size_t i) {
      if (is_conjugate) return small.model().confidence(small.sample(), i, 0.1).value();
      const Point peak = small.likelihood().peak().point;
      const double reach = 1.2816 * std::sqrt(small.likelihood().sampling_variance(peak, i).value().value());
      return small.model()
          .confidence(small.sample(), i, 0.1)
          .value_or(Interval{peak[i].value() - reach, peak[i].value() + reach});
    };
    for (int seed = 0; seed < 150; ++seed) {
      const Estimation small(draw(12, seed), {each.family});
      for (std::size_t i = 0; i < free; ++i) {
        const auto [lower, upper] = interval(small, i);
        covering[i] += lower <= truth[i] && truth[i] <= upper ? 1 : 0;
      }
    }
    CHECK(std::ranges::min(covering) > 0.7 * 150);
  }

  SECTION("the curves peak at the estimates, and the posterior has its stated mean") {
    for (const Curve& curve : curves(estimation, {.points = 2000})) {
      const std::vector<double>& x = curve.x;
      const auto integral = [&](const std::vector<double>& y, int power) {
        double sum = 0;
        for (std::size_t i = 1; i < x.size(); ++i)
          sum += (x[i] - x[i - 1]) * (y[i] * std::pow(x[i], power) + y[i - 1] * std::pow(x[i - 1], power)) / 2;
        return sum;
      };
      const double top = *(x.begin() + (std::ranges::max_element(curve.likelihood) - curve.likelihood.begin()));
      CHECK(top == near(find(result.mle, curve.parameter)->value(), 0.05));
      CHECK(integral(curve.likelihood, 0) == near(1, 5e-10));
      if (!is_conjugate) continue;
      CHECK(integral(curve.posterior, 0) == near(1, 0.05));
      CHECK(integral(curve.posterior, 1) / integral(curve.posterior, 0) ==
            near(find(result.posterior_mean, curve.parameter)->value(), 0.05));
    }
  }

  SECTION("the path passes through the estimates of each prefix") {
    auto table = convert::read<LabelTable>(Value::object({{"data", std::vector<Label>(data)}}));
    const Path steps = path(table, {options});
    const Estimation prefix(first(10), options);
    CHECK(steps.n.size() == 31);
    CHECK_FALSE(steps.mle[0].value[0]);
    for (std::size_t i = 0; i < free; ++i) {
      CHECK(steps.mle[i].value[10].value() == near(at(prefix.mle())[i], 5e-12));
      CHECK(steps.map[i].value[10].value() == near(at(prefix.map())[i], 5e-12));
      if (is_conjugate) CHECK(steps.posterior_mean[i].value[10].value() == near(at(prefix.posterior_mean())[i], 5e-12));
    }
  }
}

TEST_CASE("a numeric family's description is true of its density", "[families]") {
  NumericFamilies::for_each([]<class Chosen>(const Chosen&) {
    CAPTURE(Chosen::name);
    for (const Case& each : cases()) {
      const auto* family = std::get_if<Chosen>(&each.family);
      if (family == nullptr || each.truth.size() < Chosen::parameters.size()) continue;
      const DensityOf density(*family);
      const Parameters<double> truth{each.truth.front().value.value(), each.truth.back().value.value()};
      const auto moment = [&](double about, int order) {
        const auto term = [&](double x) {
          return std::exp(density.log_density(x, truth)) * std::pow(x - about, order);
        };
        std::vector<double> cuts = density.landmarks(truth);
        cuts.insert(cuts.begin(), -HUGE_VAL);
        cuts.push_back(HUGE_VAL);
        double sum = Chosen::is_discrete ? 0 : Integral(term, cuts).value;
        for (int x = 0; Chosen::is_discrete && x < 300; ++x) sum += term(x);
        return sum;
      };
      CHECK(moment(0, 0) == near(1, 1e-9));
      CHECK(moment(0, 1) == near(family->mean(truth), 1e-9));
      CHECK(moment(family->mean(truth), 2) == near(family->variance(truth), 1e-9));
      const double unit = density.supports(2) ? 1 : 0.125;
      CHECK(density.log_density(2 * unit, truth) == near(each.log_density(2 * unit, {truth[0], truth[1]}), 1e-12));

      // The classifier's MLE is the peak of the likelihood that `estimate` derives.
      const RawData data{unit, 2 * unit, 2 * unit, 5 * unit};
      const Estimation estimation(data, {*family});
      Summary<double> summary{.weight = 4, .least = unit, .greatest = 5 * unit};
      for (const Label& x : data) {
        summary.mean += density.statistic(x.number) / 4;
        summary.partner_mean += density.partner(x.number) / 4;
      }
      for (const Label& x : data) summary.scatter += std::pow(density.statistic(x.number) - summary.mean, 2);
      for (std::size_t i = 0; i < Chosen::parameters.size(); ++i) {
        CHECK(density.mle(summary)[i] == near(find(estimation.mle(), Chosen::parameters[i].name)->value(), 1e-12));
        CHECK(Chosen::parameters[i].lower == estimation.likelihood().domain(i).lower);
        CHECK(Chosen::parameters[i].upper == estimation.likelihood().domain(i).upper);
      }
    }
  });
}
