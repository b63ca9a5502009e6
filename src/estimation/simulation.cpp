#include <algorithm>

#include "estimation/custom/custom.hpp"
#include "estimation/models.hpp"
#include "estimation/plots.hpp"
#include "estimation/tally.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

// Draws samples as the options `parameters`, `n` and `seed` say.
struct Source {
  Source(const Model& from, const Input& options)
      : model(from),
        truth(values_of(read_point(model, options["parameters"]))),
        // A family given as a formula is drawn and maximised by search, which costs far more a value.
        most_values(model.name == custom_name ? limits::custom_draws : limits::drawn_values),
        n(options["n"].integer(1, most_values)),
        random(options["seed"] ? options["seed"].integer(0, UINT32_MAX) : 1) {}

  std::vector<double> draw(std::size_t count) {
    constexpr Message too_wide{"limit-exceeded",
                               "These parameters give values too large or too small to hold. Change the units.",
                               "这些参数产生的数值过大或过小，无法表示。请换用别的单位。"};
    std::vector<double> values(count);
    model.draw(random, truth, values);
    const Scan all = scan(values);
    if (!all.is_finite() || std::max(-all.least, all.greatest) > limits::magnitude || !model.supports(all.least))
      fail(too_wide);
    return values;
  }

  Sample draw_sample() {
    Tally tally(model);
    for (std::size_t done = 0; done < n; done += Batch::most) {
      const std::vector<double> values = draw(std::min(n - done, Batch::most));
      tally.add({values, scan(values)});
    }
    return tally.sample();
  }

  const Model& model;
  std::vector<double> truth;
  std::size_t most_values;
  std::size_t n;
  Random random;
};

Value describe(const char* estimator, const std::string& parameter, double truth, const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  double bias = 0;
  double squared_error = 0;
  for (const double value : values) {
    bias += (value - truth) / count;
    squared_error += (value - truth) * (value - truth) / count;
  }
  return Value::object({{"estimator", estimator},
                        {"parameter", parameter},
                        {"truth", truth},
                        {"values", Value::typed(values)},
                        {"mean", truth + bias},
                        {"bias", bias},
                        {"meanSquaredError", squared_error}});
}

}  // namespace

Value draw_sample(const Input& options) {
  const auto model = read_model(options, {"parameters", "n", "seed"});
  Source source(*model, options);
  const std::span<const std::string> labels = model->labels();
  if (labels.empty()) return Value::typed(source.draw(source.n));
  limits::check(source.n, limits::plotted_cells, {"labels", "标签"});
  const std::vector<Value> shared(labels.begin(), labels.end());
  Value drawn = Value::list();
  for (const double code : source.draw(source.n)) drawn.push(shared[static_cast<std::size_t>(code)]);
  return drawn;
}

Value simulate(const Input& options) {
  constexpr std::array estimators{"mle", "moments", "unbiasedVariance", "map", "posteriorMean"};
  const Estimation empty(Input(Value::list()), options, {"parameters", "n", "seed", "repeats"});
  const std::vector<std::string>& names = empty.parameters();
  Source source(empty.model(), options);
  const std::size_t repeats =
      options["repeats"] ? options["repeats"].integer(1, std::min(limits::repeats, source.most_values)) : 1000;
  source.n = options["n"].integer(1, std::max<std::size_t>(1, source.most_values / repeats));
  limits::check(repeats * names.size(), limits::plotted_cells, {"estimates", "估计值"});

  std::vector<std::vector<double>> values(estimators.size() * names.size());
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    const Estimation each = empty.with(source.draw_sample());
    const auto unbiased = each.unbiased_variance();
    const std::array all{each.mle(), each.moments(), unbiased ? Estimates{{names.back(), *unbiased}} : Estimates(),
                         each.map(), each.posterior_mean()};
    for (std::size_t e = 0; e < all.size(); ++e) {
      for (std::size_t i = 0, next = 0; i < names.size() && next < all[e].size(); ++i) {
        if (all[e][next].name == names[i]) values[e * names.size() + i].push_back(all[e][next++].value.value());
      }
    }
  }
  Value results = Value::list();
  for (std::size_t at = 0; at < values.size(); ++at) {
    const std::size_t i = at % names.size();
    if (!values[at].empty())
      results.push(describe(estimators[at / names.size()], names[i], source.truth[i], values[at]));
  }
  return results;
}

}  // namespace bayeskit::estimation
