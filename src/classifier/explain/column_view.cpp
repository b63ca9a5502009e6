#include "classifier/explain/column_view.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "numeric/softmax.hpp"

namespace bayeskit {

Lead lead_of(std::span<const double> logs) {
  const auto best = static_cast<std::size_t>(std::max(0, first_top(logs.data(), logs.size())));
  std::size_t rival = best == 0 ? 1 : 0;
  for (std::size_t c = 0; c < logs.size(); ++c) {
    if (c != best && logs[c] > logs[rival]) rival = c;
  }
  return {best, rival, log_odds(logs[best], logs[rival])};
}

Factor factor_of(const Column& column, const Label& level, const Quantity& value) {
  Factor result;
  result.column = column.name;
  result.family = column.family;
  result.level = level;
  result.value = value;
  result.log = log(value).value();
  result.is_word = column.kind == ColumnKind::words;
  return result;
}

Factor ColumnView::factor(const Label& level, const Quantity& value) const {
  Factor result = factor_of(column, level, value);
  result.weight = weight;
  return result;
}

Counts ColumnView::counts_of(double count, double total, double levels) const {
  const Quantity values = Quantity::decimal(levels);
  return {basis.statistics.exact_amount(count), basis.statistics.exact_amount(total),
          basis.settings.pseudo_count(values), values};
}

Factor ColumnView::counted(const Label& level, const Counts& counts) const {
  Factor result = factor(level, smoothed(counts.count, counts.total, counts.pseudo_count, counts.levels));
  result.counts = counts;
  return result;
}

void ColumnView::for_each_level(const LevelVisitor& visit) const {
  std::vector<double> logs(classes());
  for (const FactorsByClass& row : table(SIZE_MAX).rows) {
    if (row.front().curve) continue;
    for (std::size_t c = 0; c < logs.size(); ++c) logs[c] = weight * row[c].log;
    visit(row.front().level, lead_of(logs));
  }
}

std::vector<View> views_of(const Predictor& predictor) {
  if (predictor.classes() == 0) return {};
  const Schema& schema = predictor.basis().schema;
  std::vector<View> views(schema.columns.size());
  const auto add_all = [&](const auto& columns) {
    for (const auto* column : columns) {
      View view = view_of(predictor, *column);
      views[view->column.place].swap(view);
    }
  };
  add_all(schema.gaussians);
  add_all(schema.densities);
  add_all(schema.categories);
  add_all(schema.words);
  add_all(schema.given);
  add_all(schema.joints);
  std::erase(views, nullptr);
  return views;
}

FactorsByClass priors_of(const Predictor& predictor) {
  const auto& [schema, statistics, settings, ids, stride, weights] = predictor.basis();
  Quantity total;
  for (const std::uint32_t id : ids) total += statistics.exact_amount(statistics.class_weights[id]);
  FactorsByClass priors(ids.size());
  for (std::size_t c = 0; c < priors.size(); ++c) {
    Factor& prior = priors[c];
    if (predictor.counts_prior()) {
      prior.counts = {statistics.exact_amount(statistics.class_weights[ids[c]]), total, settings.class_alpha,
                      ids.size()};
      prior.value = smoothed(prior.counts->count, total, settings.class_alpha, prior.counts->levels);
    } else {
      prior.value = predictor.stated_prior(c);
    }
    prior.log = log(prior.value).value();
    prior.weight = weights.prior;
  }
  return priors;
}

Notes notes_of(const Predictor& predictor) {
  Notes notes;
  for (const View& view : views_of(predictor)) {
    if (view->weight > 0) view->add_notes(notes);
  }
  return notes;
}

}  // namespace bayeskit
