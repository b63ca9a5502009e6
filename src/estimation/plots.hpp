#pragma once

#include "estimation/estimation.hpp"

// Data for plots. The declarations in bindings/js/estimation/results.ts describe each field.
namespace bayeskit::estimation {

struct Curve {
  std::string parameter;
  std::vector<double> x, likelihood, log_likelihood, prior, posterior;
};

struct Grid {
  std::vector<std::string> parameters;
  std::vector<double> x, y, likelihood, prior, posterior;
};

struct Ring {
  std::string_view surface;
  double share;
  std::vector<double> x{}, y{};
};

struct Contours {
  std::vector<std::string> parameters;
  std::vector<double> x{}, y{};
  std::vector<Ring> rings{};
};

struct Path {
  using Series = ByName<std::vector<std::optional<double>>>;
  std::vector<double> n;
  Series mle, map, posterior_mean;
};

struct Drawn {
  std::vector<double> values;  // positions in `labels`, if there are any
  std::vector<std::string> labels;
};

struct SamplingDistribution {
  std::string_view estimator;
  std::string parameter;
  double truth;
  std::vector<double> values;
  double mean = 0, bias = 0, mean_squared_error = 0;
};

// The first two read only `points` and `window` of the options.
std::vector<Curve> curves(const Estimation& estimation, const PlotOptions& options = {});
Grid grid(const Estimation& estimation, const PlotOptions& options = {});
Contours contours(const Estimation& estimation);
// Fails unless there is a surface to draw.
void require_two_parameters(const Estimation& estimation);

// The estimates as the rows of `data` accumulate.
Path path(Table& data, const PlotOptions& options);

Drawn draw_sample(const SampleOptions& options);
// Each estimator's values over repeated samples.
std::vector<SamplingDistribution> simulate(const SimulateOptions& options);

}  // namespace bayeskit::estimation
