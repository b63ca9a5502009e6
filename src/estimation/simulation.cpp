#include <algorithm>

#include "estimation/accumulator.hpp"
#include "estimation/models.hpp"
#include "estimation/plots.hpp"
#include "estimation/symbolic.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

// Draws samples as the options `parameters`, `n` and `seed` say.
struct Source {
  Source(const SamplingModel& from, const SampleOptions& options)
      : model(from),
        truth(values_of(checked_point(model, options.parameters, "options.parameters"))),
        // A family given as a formula is drawn and maximised by search, which costs far more a value.
        most_values(model.is_formula ? limits::custom_draws : limits::drawn_values),
        n(whole_within(1, most_values, static_cast<double>(options.n), "options.n")),
        random(options.seed.value) {}

  std::vector<double> draw(std::size_t count) {
    constexpr Message too_wide{"limit-exceeded",
                               "These parameters give values too large or too small to hold. Change the units.",
                               "这些参数产生的数值过大或过小，无法表示。请换用别的单位。"};
    std::vector<double> values(count);
    model.draw(random, truth, values);
    const Scan all = scan(values);
    if (!all.is_finite() || std::max(-all.least, all.greatest) > limits::magnitude || !model.supports(all.least) ||
        !model.supports(all.greatest))
      fail(too_wide);
    return values;
  }

  SampleStatistics draw_sample() {
    Accumulator accumulator(model);
    for (std::size_t done = 0; done < n; done += ValueBatch::most) {
      const std::vector<double> values = draw(std::min(n - done, ValueBatch::most));
      accumulator.add({values, scan(values)});
    }
    return accumulator.sample();
  }

  const SamplingModel& model;
  std::vector<double> truth;
  std::size_t most_values;
  std::size_t n;
  Random random;
};

// A typed density's moments are matched by search, at a dozen integrals a sample. The formula that one sample leads to
// serves every other whose equations it solves.
class MomentMatcher {
 public:
  Estimates operator()(const Estimation& each) {
    const SamplingModel& model = each.model();
    if (!model.is_formula || model.takes_labels || !can_derive(each, Goal::mle)) return each.moments();
    const algebra::Values values = model.figures(each.sample());
    if (const Point point = by_formula(model, values); !point.empty()) return each.named(point);
    Estimates found = each.moments();
    if (method_ || found.empty()) return found;
    Point point;
    for (const Named& estimate : found) point.push_back(estimate.value);
    statement_ = model.statement();
    method_ = match_moments(statement_, values, values_of(point));
    return found;
  }

 private:
  [[nodiscard]] Point by_formula(const SamplingModel& model, const algebra::Values& values) const {
    if (!method_) return {};
    Point point;
    for (const std::optional<algebra::Expr>& solution : method_->solutions) {
      point.push_back(Quantity::approximate(solution ? evaluate(*solution, values) : NAN));
      if (!std::isfinite(point.back().value())) return {};
    }
    const algebra::Values at_point = statement_.at(values, values_of(point));
    for (const algebra::MomentEstimate::Match& match : method_->matches) {
      if (!algebra::is_close(evaluate(match.population, at_point), evaluate(match.sample, values))) return {};
    }
    return model.is_valid(values_of(point)) ? point : Point();
  }

  algebra::Statement statement_;
  std::optional<algebra::MomentEstimate> method_;
};

FamilyOptions family_of(const SampleOptions& options) {
  FamilyOptions family = options.family;
  if (!options.ranges) return family;
  auto* custom = std::get_if<CustomFamily>(&family);
  if (custom == nullptr)
    Place("options.ranges")
        .reject(options.ranges->size(), {"absent, except for a custom family", "空（自定义分布除外）"});
  custom->parameters = options.ranges;
  return family;
}

SamplingDistribution describe(const char* estimator, const std::string& parameter, double truth,
                              const std::vector<double>& values) {
  SamplingDistribution result{estimator, parameter, truth, values};
  const auto count = static_cast<double>(values.size());
  for (const double value : values) {
    result.bias += (value - truth) / count;
    result.mean_squared_error += (value - truth) * (value - truth) / count;
  }
  result.mean = truth + result.bias;
  return result;
}

}  // namespace

Drawn draw_sample(const SampleOptions& options) {
  const auto model = make_model({family_of(options)}, "options", options.parameters);
  Source source(*model, options);
  const std::span<const std::string> labels = model->labels();
  if (!labels.empty()) limits::check(source.n, limits::plotted_cells, {"labels", "标签"});
  return {source.draw(source.n), {labels.begin(), labels.end()}};
}

std::vector<SamplingDistribution> simulate(const SimulateOptions& options) {
  constexpr std::array estimators{"mle", "moments", "unbiasedVariance", "map", "posteriorMean"};
  const EstimateOptions estimated{family_of(options), options.prior};
  const Estimation empty(make_model(estimated, "options", options.parameters), estimated);
  const std::vector<std::string>& names = empty.parameters();
  Source source(empty.model(), options);
  const std::size_t repeats =
      whole_within(1, source.most_values, static_cast<double>(options.repeats), "options.repeats");
  whole_within(1, source.most_values / repeats, static_cast<double>(options.n), "options.n");
  limits::check(repeats * names.size(), limits::plotted_cells, {"estimates", "估计值"});

  std::vector<std::vector<double>> values(estimators.size() * names.size());
  MomentMatcher moments;
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    const Estimation each = empty.with(source.draw_sample());
    const auto unbiased = each.unbiased_variance();
    const std::array all{each.mle(), moments(each), unbiased ? Estimates{{names.back(), *unbiased}} : Estimates(),
                         each.map(), each.posterior_mean()};
    for (std::size_t e = 0; e < all.size(); ++e) {
      for (std::size_t i = 0, next = 0; i < names.size() && next < all[e].size(); ++i) {
        if (all[e][next].name == names[i]) values[e * names.size() + i].push_back(all[e][next++].value.value());
      }
    }
  }
  std::vector<SamplingDistribution> results;
  for (std::size_t at = 0; at < values.size(); ++at) {
    const std::size_t i = at % names.size();
    if (!values[at].empty())
      results.push_back(describe(estimators[at / names.size()], names[i], source.truth[i], values[at]));
  }
  return results;
}

}  // namespace bayeskit::estimation
