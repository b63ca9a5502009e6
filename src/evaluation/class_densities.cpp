#include "evaluation/class_densities.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "evaluation/column_choice.hpp"

namespace bayeskit::evaluation {
namespace {

// A little over three deviations either side of every class's mean, within the support.
std::pair<double, double> usual_range(const NumericScorer& scorer, std::size_t column) {
  const Density& density = *scorer.statistics().columns[column]->density;
  double from = HUGE_VAL;
  double to = -HUGE_VAL;
  for (std::size_t id = 0; id < scorer.statistics().classes(); ++id) {
    const Summary<double> sample = scorer.statistics().summary<double>(id, column);
    if (sample.weight == 0) continue;
    const double reach = 3.2 * std::sqrt(sample.scatter / sample.weight);
    from = std::min(from, density.value_with_statistic(sample.mean - reach));
    to = std::max(to, density.value_with_statistic(sample.mean + reach));
  }
  const double margin = (to - from) / 20;
  if (density.is_discrete) return {std::max(0.0, std::floor(from)), std::ceil(to) + 1};
  return {density.supports(from - margin) ? from - margin : std::max(from, 0.0), to + margin};
}

}  // namespace

ClassDensities class_densities(Model& model, const std::string& column, const RangeOptions& options) {
  const Predictor& predictor = model.predictor();
  std::vector<std::string> names;
  std::vector<const NumericColumn*> usable;
  for (const auto* columns : {&model.schema().gaussians, &model.schema().densities}) {
    for (const NumericColumn* each : *columns) {
      if (predictor.classes() == 0 || predictor.numeric(*each).fits(each->index).empty()) continue;
      names.push_back(each->name);
      usable.push_back(each);
    }
  }
  const Place place = "column";
  if (names.empty()) place.reject(column, {"a numeric column that the model uses", "模型所用的数值列"});
  const NumericColumn& chosen = *usable[position_among(names, column, place)];
  const NumericScorer& scorer = predictor.numeric(chosen);
  const Density& density = *chosen.density;

  auto [from, to] = usual_range(scorer, chosen.index);
  if (options.range) {
    const std::vector<double>& ends = *options.range;
    if (ends.size() != 2 || ends[0] >= ends[1])
      Place("options.range").reject(ends, {"two increasing numbers", "两个递增的数"});
    std::tie(from, to) = std::pair(ends[0], ends[1]);
  }
  const std::size_t points = options.points;
  const double spacing = (to - from) / static_cast<double>(points - 1);
  ClassDensities result{{}, density.is_discrete, {}};
  for (std::size_t i = 0; i < points; ++i) {
    const auto steps = static_cast<double>(i);
    const double x = density.is_discrete ? std::ceil(from) + steps * std::ceil(spacing) : from + steps * spacing;
    if (density.supports(x) && (!density.is_discrete || x <= to)) result.x.push_back(x);
  }
  for (std::size_t c = 0; c < predictor.classes(); ++c) {
    std::vector<double> heights = result.x;
    for (double& height : heights) height = std::exp(scorer.log_density(chosen.index, c, height));
    result.classes.push_back({predictor.basis().label(c), heights});
  }
  return result;
}

}  // namespace bayeskit::evaluation
