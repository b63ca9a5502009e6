#include "evaluation/tuning/layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/sort.hpp"

namespace bayeskit::evaluation {
namespace {

using Role = TuningPlan::Role;

// A column that alone gains less log-likelihood than this has to earn its weight.
constexpr double least_merit = 1;

std::unique_ptr<Model> with_heavy_tails(std::unique_ptr<Model> model, const TuningPlan& tuning) {
  Tuning change{.prior_weight = model->schema().prior_weight};
  for (const Column* column : model->schema().inputs()) {
    if (tuning.role(*column) == Role::numbers) change.heavy_tailed.push_back(model->schema().position(*column));
  }
  model->tune(change);
  return model;
}

}  // namespace

double rounded(double number) {
  if (number < 1e-200) return 0;
  const double scale = std::pow(10, 3 - std::floor(std::log10(number)));
  return std::round(number * scale) / scale;
}

Layout::Layout(std::unique_ptr<Model> blank, Table& table, const TuningPlan& tuning)
    : tuning_(tuning),
      model_(with_heavy_tails(std::move(blank), tuning)),
      specification_(specification_of(*model_)),
      folds_(std::in_place, specification_.schema, table, tuning.folds, tuning.most_rows),
      factors_(held_out_factors(specification_, *folds_, {})) {
  const Schema& schema = specification_.schema;
  for (std::size_t input = 0; input < schema.offset(ColumnKind::words); ++input) {
    const Column& column = *schema.inputs()[input];
    const std::vector<double> cells = cells_of(schema, column, folds_->rows);
    groupings_.push_back(column.kind == ColumnKind::categorical ? categories(input, cells) : narrow_bins(input, cells));
  }
}

Role Layout::role(std::size_t factor) const { return tuning_.role(*specification_.schema.factors()[factor]); }

Layout::Shortlist Layout::shortlist(Search& search) const {
  Shortlist list{.own = {{}}};
  for (const Grouping& column : groupings_) list.merits.push_back(search.merit(column));
  std::vector<std::uint32_t> order = all_ids(groupings_.size());
  sort_ids(order, [&](auto left, auto right) { return list.merits[left] > list.merits[right]; });
  std::vector<std::uint8_t> is_crowd(specification_.schema.factors().size());
  for (std::size_t rank = tuning_.most_columns; rank < order.size(); ++rank) is_crowd[order[rank]] = 1;

  for (std::size_t factor = 0; factor < is_crowd.size(); ++factor) {
    const Grouping* column = factor < groupings_.size() ? &groupings_[factor] : nullptr;
    const auto is_copy = [&](const Grouping* other) { return other->group_of == column->group_of; };
    if (specification_.weights.factors[factor] == 0) continue;
    if (is_crowd[factor] != 0) {
      list.own.front().push_back(factor);
    } else if (column != nullptr && (column->size < 2 || std::ranges::any_of(list.searched, is_copy))) {
      list.idle.push_back(factor);
    } else {
      if (column != nullptr) list.searched.push_back(column);
      (role(factor) == Role::categories ? list.idle : list.own.emplace_back()).push_back(factor);
    }
  }
  return list;
}

const std::vector<Logs>& Layout::logs_of(const Shortlist& list) {
  std::vector<Bundle> bundles = list.own;
  bundles.push_back(list.idle);
  if (bundles != bundles_) factors_.bundles = held_out_factors(specification_, *folds_, bundles).bundles;
  bundles_ = std::move(bundles);
  return factors_.bundles;
}

Layout::Found Layout::search(std::size_t test_fold, const Logs& others, Steps& steps, const Progress& progress) {
  const Schema& schema = specification_.schema;
  const Examples test = factors_.inside(test_fold);
  Examples examples = factors_.outside(test_fold);
  drop_hopeless(examples, factors_.prior);
  // Words repeat each other, so a document's weight is small, and a full prior would then decide.
  const bool weighs_prior = !schema.words.empty();
  Search search(examples, factors_.prior, weighs_prior, std::min(schema.factors().size(), tuning_.most_columns),
                tuning_.settings.seed);
  const Shortlist list = shortlist(search);
  const std::vector<Logs>& logs = logs_of(list);
  const auto rest_of = [&](std::size_t input) { return list.merits[input] < least_merit ? 0 : search.usual_weight(); };

  Logs with_text = others;
  std::vector<Bundle> offered;
  for (std::size_t i = 0; i < list.own.size(); ++i) {
    if (list.own[i].empty()) continue;
    const std::size_t factor = list.own[i].front();
    const Column& column = *schema.factors()[factor];
    if (column.kind == ColumnKind::words || tuning_.is_added(column)) add_multiple(with_text, 1, logs[i]);
    // Under any weight, a factor of zero would go on ruling out true classes.
    Examples possible = examples;
    drop_hopeless(possible, logs[i]);
    if (possible.weights != examples.weights && factor < groupings_.size()) continue;
    const bool is_one_factor = i > 0 && factor < groupings_.size();
    search.offer_own(logs[i], is_one_factor ? rest_of(factor) : best_power(examples, sum_of(factors_.prior, logs[i])));
    offered.push_back(list.own[i]);
  }
  std::vector<const Grouping*> numbers;
  for (const Grouping* column : list.searched) {
    if (role(column->column) == Role::categories) search.offer_categories(*column, rest_of(column->column));
    if (role(column->column) == Role::numbers) numbers.push_back(column);
  }

  const Logs unweighted = factors_.scores();
  const double power = rounded(best_power(examples, unweighted));
  steps.marks[Steps::text] += mark(test, with_text);
  steps.marks[Steps::family_tempered] += mark(test, unweighted, power);
  search.weigh();
  steps.marks[Steps::weights] += mark(test, search.scores());
  search.add_bins(numbers);
  steps.marks[Steps::bins] += mark(test, search.scores());
  if (tuning_.settings.pairs) search.add_pairs(list.searched, progress);
  steps.marks[Steps::pairs] += mark(test, search.scores());
  return {power, {tempered(specification_.weights, power)}, recipe_of(search, offered)};
}

Recipe Layout::recipe_of(const Search& search, const std::vector<Bundle>& offered) const {
  const Weights& stated = specification_.weights;
  const std::vector<double> own = search.own_weights();
  const std::size_t first = own.size() - offered.size();  // after the prior, if that was weighed
  Recipe recipe{{stated.prior * (first > 0 ? rounded(own.front()) : 1), std::vector<double>(stated.factors.size())}};
  for (std::size_t i = 0; i < offered.size(); ++i) {
    for (const std::size_t factor : offered[i])
      recipe.weights.factors[factor] = stated.factors[factor] * rounded(own[first + i]);
  }
  for (const Joint& joint : search.joints()) {
    JointFactor factor{{}, rounded(joint.smoothing * factors_.mean_weight), rounded(joint.weight)};
    for (const Grouping* part : joint.parts) factor.parts.push_back({part->column, part->cuts});
    if (factor.weight > 0) recipe.joints.push_back(std::move(factor));
  }
  return recipe;
}

std::unique_ptr<Model> Layout::finish(const Recipe& recipe, Table& table) {
  Tuning change{.prior_weight = recipe.weights.prior, .joints = recipe.joints};
  const Schema& schema = specification_.schema;
  // A part's family is fixed for good. So a column of two numbers is cut between them, and goes on taking any number.
  for (JointFactor& joint : change.joints) {
    for (Part& part : joint.parts) {
      const Column& column = *schema.inputs()[part.input];
      if (!column.follows_data) continue;
      const Levels& levels = schema.categories[column.index]->levels;
      if (levels.end() > Levels::first + 1)
        part.cuts = {(levels.value(Levels::first).number + levels.value(Levels::first + 1).number) / 2};
      if (!std::ranges::contains(change.heavy_tailed, part.input)) change.heavy_tailed.push_back(part.input);
    }
  }
  folds_.reset();
  model_->reweigh(recipe.weights);
  model_->tune(change);
  model_->train(table);
  return std::move(model_);
}

Weights tempered(Weights weights, double power) {
  weights.prior *= power;
  for (double& weight : weights.factors) weight *= power;
  return weights;
}

}  // namespace bayeskit::evaluation
