#include "classifier/explain/overview.hpp"

#include <numbers>

#include "classifier/schema/labelled_reader.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

void keep_strongest(std::vector<Clue>& clues, std::size_t count) {
  std::vector<std::uint32_t> order = all_ids(clues.size());
  sort_ids(order,
           [&](auto left, auto right) { return std::abs(clues[left].log_odds) > std::abs(clues[right].log_odds); });
  std::vector<Clue> kept;
  for (std::size_t i = 0; i < std::min(count, order.size()); ++i) kept.push_back(clues[order[i]]);
  clues.swap(kept);
}

}  // namespace

std::vector<FittedColumn> fitted_tables(const Predictor& predictor, std::size_t most_rows) {
  std::vector<FittedColumn> columns;
  for (const View& view : views_of(predictor)) columns.push_back(view->table(most_rows));
  return columns;
}

double log_likelihood(Model& model, Table& table) {
  model.require_counts();
  const Predictor predictor(model.schema(), model.statistics(), model.settings());  // without weights
  const Basis& basis = predictor.basis();
  const ReadOnly unchanged(model.schema());
  std::vector<double> scores;
  Compensated sum;
  for (LabelledReader reader(model.schema(), table, predictor.purpose()); reader.next();) {
    predictor.score(reader.batch(), scores);
    const auto& by_class = reader.membership().by_class;
    for (std::size_t id = 0; id < by_class.size(); ++id) {
      const std::size_t position = by_class[id].empty() ? 0 : basis.position_of(id);
      for (const auto& [row, weight] : by_class[id]) {
        if (position == predictor.classes() || scores[row * basis.stride + position] == -HUGE_VAL) return -HUGE_VAL;
        sum += weight * scores[row * basis.stride + position];
      }
    }
  }
  return sum.high;
}

ParameterCount parameter_count(const Predictor& predictor) {
  predictor.require_classes();
  double naive = 0;
  double continuous = 0;
  double log_cells = 0;
  for (const View& view : views_of(predictor)) {
    const auto [parameters, log_values] = view->size();
    naive += parameters;
    log_cells += log_values;
    if (log_values == 0 && view->column.kind != ColumnKind::joint) continuous += parameters;
  }
  // A joint table has a probability for each class and combination, and in each of them the other columns' parameters.
  const auto classes = static_cast<double>(predictor.classes());
  const double joint = classes * std::round(std::exp(log_cells)) * (1 + continuous) - 1;
  const double log_joint =
      std::isinf(joint) ? log_cells + std::log(classes * (1 + continuous)) : std::log(std::max(joint, 1.0));
  return {std::round(classes * naive) + classes - 1, std::round(joint), log_joint / std::numbers::ln10};
}

std::vector<Clue> evidence(const Explanation& explanation) {
  if (explanation.classes.size() < 2) return {};
  std::vector<double> logs;
  logs.reserve(explanation.classes.size());
  for (const ClassWorking& working : explanation.classes) logs.push_back(working.log_score);
  const Lead lead = lead_of(logs);
  const ClassWorking& best = explanation.classes[lead.best];
  const ClassWorking& rival = explanation.classes[lead.rival];
  std::vector<Clue> clues{
      {{}, {}, best.label, rival.label, weighted(best.prior.weight, log_odds(best.prior.log, rival.prior.log))}};
  for (std::size_t i = 0; i < best.factors.size(); ++i) {
    const Factor& factor = best.factors[i];
    clues.push_back({factor.column, factor.level, best.label, rival.label,
                     factor.weight * log_odds(factor.log, rival.factors[i].log)});
    if (factor.is_absent) clues.back().absent = true;
  }
  keep_strongest(clues, clues.size());
  return clues;
}

std::vector<Clue> most_telling(const Predictor& predictor, std::size_t count) {
  std::vector<Clue> clues;
  if (predictor.classes() < 2) return clues;
  double weakest_kept = 0;
  for (const View& view : views_of(predictor)) {
    if (view->weight == 0) continue;
    view->for_each_level([&](const Label& level, const Lead& lead) {
      const auto& [best, rival, strength] = lead;
      if (strength <= weakest_kept) return;
      clues.push_back({view->column.name, level, view->basis.label(best), view->basis.label(rival), strength});
      if (clues.size() < 4 * count) return;
      keep_strongest(clues, count);
      weakest_kept = clues.back().log_odds;
    });
  }
  keep_strongest(clues, count);
  return clues;
}

}  // namespace bayeskit
