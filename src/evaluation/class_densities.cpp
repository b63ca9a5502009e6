#include "evaluation/class_densities.hpp"

#include "classifier/score/numeric_scorer.hpp"

namespace bayeskit {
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

Value class_densities(Model& model, const Input& column, const Input& options) {
  options.allow({"range", "points"});
  const std::size_t points = options["points"] ? options["points"].integer(2, 2000) : 200;
  const Predictor& predictor = model.predictor();
  std::vector<std::string_view> names;
  std::vector<std::pair<const NumericScorer*, std::size_t>> places;
  for (const auto* columns : {&model.schema().gaussians, &model.schema().densities}) {
    for (const NumericColumn* each : *columns) {
      if (predictor.classes() == 0 || predictor.numeric(*each).fits(each->index).empty()) continue;
      names.emplace_back(each->name);
      places.emplace_back(&predictor.numeric(*each), each->index);
    }
  }
  if (names.empty()) column.reject({"a numeric column that the model uses", "模型所用的数值列"});
  const auto [scorer, j] = places[column.choice(names)];
  const Density& density = *scorer->statistics().columns[j]->density;

  auto [from, to] = usual_range(*scorer, j);
  if (const Input range = options["range"]) {
    const std::vector<double> ends = range.numbers();
    if (ends.size() != 2 || ends[0] >= ends[1]) range.reject({"two increasing numbers", "两个递增的数"});
    std::tie(from, to) = std::pair(ends[0], ends[1]);
  }
  const double spacing = (to - from) / static_cast<double>(points - 1);
  std::vector<double> xs;
  for (std::size_t i = 0; i < points; ++i) {
    const auto steps = static_cast<double>(i);
    const double x = density.is_discrete ? std::ceil(from) + steps * std::ceil(spacing) : from + steps * spacing;
    if (density.supports(x) && (!density.is_discrete || x <= to)) xs.push_back(x);
  }
  Value classes = Value::list();
  for (std::size_t c = 0; c < predictor.classes(); ++c) {
    std::vector<double> heights = xs;
    for (double& height : heights) height = std::exp(scorer->log_density(j, c, height));
    classes.push(Value::object({{"label", predictor.basis().label(c)}, {"density", heights}}));
  }
  return Value::object({{"x", xs}, {"discrete", density.is_discrete}, {"classes", classes}});
}

}  // namespace bayeskit
