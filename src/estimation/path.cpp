#include "estimation/data_reader.hpp"
#include "estimation/plots.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

// The estimates are in the order of the series, and may leave some out.
void extend(Path::Series& series, const Estimates& estimates) {
  std::size_t next = 0;
  for (auto& [name, values] : series) {
    const bool exists = next < estimates.size() && estimates[next].name == name;
    values.push_back(exists ? std::optional(estimates[next++].value.value()) : std::nullopt);
  }
}

}  // namespace

Path path(Table& data, const PlotOptions& options) {
  const Estimation whole(data, options);
  if (!options.window.empty()) Place("options").allow("window", std::array<std::string, 1>{"points"});
  const std::size_t points = options.points.value_or(200);
  const std::size_t steps = std::min(points - 1, data.rows);
  limits::check(steps * whole.parameters().size(), limits::plotted_cells, {"points", "点"});
  DataReader reader(data, whole.model());
  reader.is_exact = false;
  Accumulator accumulator(whole.model());
  whole.model().expect_growth();
  Path result;
  for (const std::string& name : whole.parameters()) result.mle.push_back({name, {}});
  if (whole.prior() != nullptr) result.map = result.posterior_mean = result.mle;
  for (std::size_t step = 0, seen = 0; step <= steps; ++step) {
    // Steps lengthen as they go, since the estimates move most at the start.
    const double share = step == 0 ? 0 : static_cast<double>(step) / static_cast<double>(steps);
    const std::size_t end = step + static_cast<std::size_t>(static_cast<double>(data.rows - steps) * share * share);
    reader.read(seen, end, accumulator);
    seen = end;
    const Estimation so_far = whole.with(accumulator.sample());
    result.n.push_back(static_cast<double>(seen));
    extend(result.mle, so_far.mle());
    extend(result.map, so_far.map());
    extend(result.posterior_mean, so_far.posterior_mean());
  }
  return result;
}

}  // namespace bayeskit::estimation
