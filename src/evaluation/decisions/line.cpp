#include "evaluation/decisions/line.hpp"

#include <algorithm>
#include <cmath>

#include "classifier/score/numeric_scorer.hpp"
#include "support/limits.hpp"
#include "support/sort.hpp"

namespace bayeskit::decisions {

Line::Line(const Feature& feature) : feature_(feature), curves_(feature.curves()) {
  constexpr Message not_numeric{
      "not-numeric",
      "Column \"{column}\" must have a numeric family in every class, either all continuous or all discrete. Name another column.",
      "“{column}”列在每个类别中都应是数值型分布，且同为连续型或同为离散型。请改用别的列。"};
  const auto differs = [&](const Factor& each) { return each.curve->density->is_discrete != is_discrete(); };
  if (curves_.empty() || std::ranges::any_of(curves_, differs)) fail(not_numeric, {{"column", feature.name()}});
  limits::check(classes(), limits::decided_classes, {"classes", "类别"});
  if (curve(0).is_kernel)
    kernels_ = &feature.predictor->numeric(*feature.view->basis.schema.densities[feature.view->column.index]);
}

double Line::log_density(std::size_t c, double x) const {
  if (curve(c).is_kernel) return kernels_->log_density(feature_.view->column.index, c, x);
  return curve(c).density->log_density(x, {curve(c).parameters[0].value(), curve(c).parameters[1].value()});
}

std::vector<double> Line::log_scores(double x) const {
  std::vector<double> logs(classes());
  for (std::size_t c = 0; c < classes(); ++c) logs[c] = weighted(feature_.view->weight, log_density(c, x));
  return logs;
}

std::vector<double> Line::landmarks(std::size_t c) const {
  const double first = curve(c).parameters[0].value();
  std::vector<double> marks{-HUGE_VAL, HUGE_VAL};
  if (curve(c).is_kernel) {
    // Its bumps may be anywhere among the values, and its bandwidth is the first parameter.
    const auto& statistics = kernels_->statistics();
    std::vector<double> values;
    for (std::size_t id = 0; id < statistics.classes(); ++id) {
      for (const auto& entry : statistics.values[statistics.at(id, feature_.view->column.index)].sorted())
        values.push_back(entry.value);
    }
    values = distinct(std::move(values));
    const double gap = std::max(2 * first, (values.back() - values.front()) / 200);
    for (const double value : values) {
      if (marks.size() == 2 || value > marks.back() + gap) marks.push_back(value);
    }
  } else {
    marks.append_range(curve(c).density->landmarks({first, curve(c).parameters[1].value()}));
  }
  return distinct(std::move(marks));
}

Integral Line::integrate(std::size_t c, double from, double to) const {
  std::vector<double> cuts = landmarks(c);
  for (double& cut : cuts) cut = std::clamp(cut, from, to);
  return {[this, c](double x) { return std::exp(log_density(c, x)); }, cuts};
}

Quantity Line::probability(std::size_t c, const Quantity& from, const Quantity& to) const {
  if (!curve(c).density->is_level)
    return Quantity::approximate(std::min(1.0, integrate(c, from.value(), to.value()).value));
  const auto& [min, max] = curve(c).parameters;
  return (std::clamp(to, min, max) - std::clamp(from, min, max)) / (max - min);
}

Line::Wholes Line::wholes() const {
  constexpr double negligible = -60;
  Wholes all{HUGE_VAL, -HUGE_VAL, true};
  for (std::size_t c = 0; c < classes(); ++c) {
    const Density& density = *curve(c).density;
    // The mode is at the start, or next to the mean.
    const double mean = std::round(density.mean({curve(c).parameters[0].value()}));
    const double mode = std::ranges::max({0.0, 1.0, mean}, {}, [&](double x) { return log_density(c, x); });
    const bool is_short = !density.supports(limits::exact_rows);
    all.is_complete = all.is_complete && is_short;
    for (const int step : {-1, 1}) {
      for (double x = mode; density.supports(x) && (is_short || log_density(c, x) > negligible); x += step) {
        all = {std::min(all.first, x), std::max(all.last, x), all.is_complete};
        // Past 2⁵³ a step of 1 goes nowhere, so the start is held to the limit too.
        const double span = std::min(std::max(all.last - all.first, x / 1e9), 1e9);
        limits::check(static_cast<std::size_t>(span), limits::decided_outcomes, {"possible values", "可能的取值"});
      }
    }
  }
  return all;
}

}  // namespace bayeskit::decisions
