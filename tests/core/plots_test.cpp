#include "estimation/plots.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>

#include "numeric/draws.hpp"

using namespace bayeskit;
using namespace bayeskit::estimation;
using Catch::Matchers::WithinAbs;

namespace {

struct Plotted {
  RawData data;
  EstimateOptions options;
};

// Samples of every size and spread at this scale, under no prior, a flat one, a vague one and an unrelated one.
std::vector<Plotted> plotted_at(double scale, Random& random) {
  const auto between = [&](double least, double most) { return least * std::pow(most / least, random.uniform()); };
  const auto size = static_cast<int>(between(3, 300));
  const double spread = between(1e-4, 0.3);
  RawData measured;
  RawData counted;
  RawData tossed;
  for (int i = 0; i < size; ++i) {
    measured.emplace_back(scale * std::exp(spread * draw_normal(random)));
    counted.emplace_back(1 + draw_poisson(random, scale));
    tossed.emplace_back(random.uniform() < spread ? 1.0 : 0.0);
  }
  const double a = between(1.5, 20);
  const double b = between(1.5, 20);
  std::vector<Plotted> all;
  const auto add = [&](const RawData& data, const FamilyOptions& family, std::initializer_list<Prior> priors) {
    all.push_back({data, {family}});
    all.push_back({data, {family, FlatPrior{}}});
    for (const Prior& prior : priors) all.push_back({data, {family, prior}});
  };
  const std::initializer_list<Prior> betas{BetaPrior{0.001, 0.001}, BetaPrior{a, b}};
  const std::initializer_list<Prior> gammas{GammaPrior{0.001, 0.001}, GammaPrior{a, b}};
  const std::initializer_list<Prior> joint{NormalInverseGammaPrior{0, 0.001, 0.001, 0.001},
                                           NormalInverseGammaPrior{0, 2, a, b}};
  add(tossed, Bernoulli{}, betas);
  add(counted, Geometric{}, betas);
  add(counted, Poisson{}, gammas);
  add(measured, Exponential{}, gammas);
  add(measured, Gaussian{}, joint);
  add(measured, LogNormal{}, joint);
  add(measured, Gaussian{.known_variance = scale * scale}, {NormalPrior{0, 1e6}, NormalPrior{a, b}});
  add(measured, Gaussian{.known_mean = scale}, {InverseGammaPrior{0.001, 0.001}, InverseGammaPrior{a, b}});
  add(measured, Uniform{}, {});
  add(measured, Uniform{.known_min = 0}, {ParetoPrior{0.001, 0.001}, ParetoPrior{a, b}});
  return all;
}

// By the crossings of a ray to the right.
bool encloses(const Ring& ring, double x, double y) {
  bool is_inside = false;
  for (std::size_t i = 1; i < ring.x.size(); ++i) {
    // The peak of a uniform is a corner of its rings.
    if (ring.x[i] == x && ring.y[i] == y) return true;
    if ((ring.y[i] > y) == (ring.y[i - 1] > y)) continue;
    const double along = (y - ring.y[i - 1]) / (ring.y[i] - ring.y[i - 1]);
    if (std::lerp(ring.x[i - 1], ring.x[i], along) > x) is_inside = !is_inside;
  }
  return is_inside;
}

const Ring& ring_of(const Contours& found, std::string_view surface, double share) {
  const auto ring = std::ranges::find_if(
      found.rings, [&](const Ring& each) { return each.surface == surface && each.share == share; });
  REQUIRE(ring != found.rings.end());
  return *ring;
}

// The share of the axis over which a curve is above 1% of its peak.
double visible_share(const std::vector<double>& x, const std::vector<double>& heights) {
  const double least = std::ranges::max(heights) / 100;
  double width = 0;
  for (std::size_t i = 1; i < x.size(); ++i)
    width += std::max(heights[i], heights[i - 1]) > least ? x[i] - x[i - 1] : 0;
  return width / (x.back() - x.front());
}

}  // namespace

TEST_CASE("each estimate is in view, and inside its own innermost ring", "[plots]") {
  const double scale = GENERATE(1e-6, 0.02, 1.0, 173.0, 1e6);
  Random random(static_cast<std::uint32_t>(100 + std::log(scale)));
  for (const auto& [data, options] : plotted_at(scale, random)) {
    const Estimation estimation(data, options);
    CAPTURE(scale, data.size(), options.family.index(), options.prior ? static_cast<int>(options.prior->index()) : -1);
    const std::vector<Curve> drawn = curves(estimation);
    for (const auto& [surface, estimates] :
         {std::pair("likelihood", estimation.mle()), {"posterior", estimation.map()}}) {
      if (estimates.empty()) continue;
      CAPTURE(surface);
      std::vector<double> point;
      for (const Curve& curve : drawn) {
        point.push_back(find(estimates, curve.parameter).value().value());
        CHECK((curve.x.front() <= point.back() && point.back() <= curve.x.back()));
      }
      if (point.size() != 2) continue;
      const Contours found = contours(estimation);
      CHECK(encloses(ring_of(found, surface, 0.9), point[0], point[1]));
      CHECK((found.x[0] <= point[0] && point[0] <= found.x[1] && found.y[0] <= point[1] && point[1] <= found.y[1]));
      const Grid cells = grid(estimation);
      const auto& heights = surface == std::string_view("likelihood") ? cells.likelihood : cells.posterior;
      CHECK_THAT(std::ranges::max(heights), WithinAbs(1, 1e-6));
    }
    // Without a prior to pull the view away, the likelihood fills a fair part of it.
    if (options.prior) continue;
    for (const Curve& curve : drawn) CHECK(visible_share(curve.x, curve.likelihood) > 0.05);
  }
}

TEST_CASE("a vague prior does not set the view", "[plots]") {
  const RawData data{2.0, 3.0, 1.0, 4.0, 5.0};
  for (const EstimateOptions& options : {EstimateOptions{Poisson{}, GammaPrior{0.001, 0.001}},
                                         {Gaussian{.known_variance = 4}, NormalPrior{0, 1e6}},
                                         {Gaussian{.known_mean = 3}, InverseGammaPrior{0.001, 0.001}},
                                         {Gaussian{}, NormalInverseGammaPrior{0, 0.001, 0.001, 0.001}}}) {
    for (const Curve& curve : curves(Estimation(data, options))) {
      CHECK(visible_share(curve.x, curve.likelihood) > 0.25);
      CHECK(visible_share(curve.x, curve.posterior) > 0.25);
    }
  }
}

TEST_CASE("a ring lies at its share of the peak, however far off the prior is", "[plots]") {
  const std::vector<double> heights{168, 171, 175, 180, 166, 173, 177, 169, 174, 172, 181, 170};
  const auto log_likelihood = [&](double mean, double variance) {
    double sum = 0;
    for (const double x : heights) sum -= (std::log(variance) + (x - mean) * (x - mean) / variance) / 2;
    return sum;
  };
  const Contours found =
      contours({RawData(heights.begin(), heights.end()), {Gaussian{}, NormalInverseGammaPrior{0, 2, 3, 2}}});
  for (const double share : {0.9, 0.1}) {
    const Ring& ring = ring_of(found, "likelihood", share);
    for (std::size_t i = 0; i < ring.x.size(); ++i) {
      CHECK_THAT(std::exp(log_likelihood(ring.x[i], ring.y[i]) - log_likelihood(173, 238.0 / 12)),
                 WithinAbs(share, 1e-3));
    }
  }
}

TEST_CASE("a surface without a peak has no rings, and one parameter has no surface", "[plots]") {
  CHECK(contours({RawData{3.0, 3.0}, {Gaussian{}}}).rings.empty());
  CHECK_THROWS_AS(contours({RawData{3.0, 4.0}, {Poisson{}}}), Error);
}
