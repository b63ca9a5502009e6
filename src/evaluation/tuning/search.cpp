#include "evaluation/tuning/search.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "evaluation/tuning/proposals.hpp"

namespace bayeskit::evaluation {
namespace {

// Penalties on a weight, in log-likelihood: see Blend::Term.
constexpr double column_stiffness = 5;
constexpr double pair_stiffness = 20;
constexpr double column_toll = 2;
constexpr double pair_toll = 3;

// Rows added to each cell, for each class that there is.
constexpr double column_smoothing = 0.5;
constexpr double pair_smoothing = 0.4;

constexpr std::size_t sampled_confusions = 300;

Blend::Term resting_at(double rest) {
  return {.weight = rest / 2, .rest = rest, .stiffness = column_stiffness, .toll = rest > 0 ? 0 : column_toll};
}

}  // namespace

Search::Search(const Examples& examples, const Logs& prior, bool weighs_prior, std::size_t columns, std::uint32_t seed)
    : examples_(examples),
      blend_(examples, weighs_prior ? Logs(prior.size()) : prior),
      counter_(examples),
      random_(seed),
      usual_weight_(std::min(0.5, 2 / std::sqrt(static_cast<double>(columns) + 1e-9))),
      first_confusions_(Blend(examples, prior).confusions(4 * sampled_confusions)) {
  if (weighs_prior) offer_own(prior, 1);
}

double Search::merit(const Grouping& column) {
  const Grouping bins = column.is_numeric ? even_bins(column, 4) : Grouping();
  const Grouping* part = column.is_numeric ? &bins : &column;
  counter_.count({&part, 1});
  return counter_.promise(first_confusions_, column_smoothing * static_cast<double>(examples_.classes));
}

void Search::offer_own(Logs logs, double rest) {
  Blend::Term term = resting_at(rest);
  term.logs = std::make_shared<const Logs>(std::move(logs));
  term.id = factors_.size();
  factors_.emplace_back();
  blend_.add(std::move(term));
}

void Search::offer_categories(const Grouping& column, double rest) {
  const double smoothing = column_smoothing * static_cast<double>(examples_.classes);
  add({{&column}, smoothing}, resting_at(rest));
  // Among many classes, so much smoothing would drown a value that has few rows, though they all agree.
  if (smoothing > 2 && examples_.total_weight() < 10 * smoothing * column.size) add({{&column}, 1}, resting_at(0));
}

void Search::add(const Joint& joint, Blend::Term term) {
  counter_.count(joint.parts);
  term.logs = std::make_shared<const Logs>(counter_.logs(joint.smoothing));
  term.id = factors_.size();
  factors_.push_back(joint);
  blend_.add(std::move(term));
}

void Search::weigh() { blend_.fit(4); }

void Search::add_bins(std::span<const Grouping* const> columns) {
  constexpr std::size_t most_cuts = 15;
  constexpr std::size_t fine_bins = 12;
  const double smoothing = column_smoothing * static_cast<double>(examples_.classes);
  for (const Grouping* column : columns) {
    const std::vector<std::uint32_t> cuts = telling_cuts(*column, examples_, most_cuts);
    if (!cuts.empty()) add({{keep(bins_at(*column, cuts))}, smoothing}, resting_at(0));
    if (cuts.size() < column->cuts.size() || cuts.empty())
      add({{keep(even_bins(*column, fine_bins))}, smoothing}, resting_at(0));
  }
  blend_.fit(3);
  blend_.drop_unused();
}

void Search::add_pairs(std::span<const Grouping* const> columns, const Progress& progress) {
  constexpr int most_rounds = 12;
  constexpr int most_idle_rounds = 2;
  if (columns.size() < 2) return;
  Proposals proposals(counter_, random_, examples_, pair_smoothing * static_cast<double>(examples_.classes));
  for (const Grouping* column : columns) {
    std::vector<const Grouping*> groupings;
    if (!column->is_numeric) {
      groupings.push_back(column);
    } else {
      const std::vector<std::uint32_t> cut = telling_cuts(*column, examples_, 1);
      if (!cut.empty()) groupings.push_back(keep(bins_at(*column, cut)));
      for (std::size_t count = 2; count <= 5; ++count)
        groupings.push_back(keep(even_bins(*column, count, random_.uniform() - 0.5)));
    }
    proposals.add_column(std::move(groupings));
  }
  for (int round = 0, idle = 0; round < most_rounds && idle < most_idle_rounds; ++round) {
    // The best of many tries gains something by chance, and the more so the noisier the labels are.
    const double by_chance = 15 * blend_.loss() / examples_.total_weight();
    const std::vector<Joint> chosen = proposals.choose(joints(), blend_.confusions(sampled_confusions), by_chance);
    for (const Joint& joint : chosen) add(joint, {.stiffness = pair_stiffness, .toll = pair_toll});
    idle += chosen.empty() ? 1 : 0;
    blend_.fit(1);
    blend_.drop_unused();
    progress((round + 1.0) / most_rounds);
  }
  blend_.fit(2);
  blend_.drop_unused();
}

std::vector<double> Search::own_weights() const {
  std::vector<double> by_id(factors_.size());
  for (const Blend::Term& term : blend_.terms()) by_id[term.id] = term.weight;
  std::vector<double> weights;
  for (std::size_t id = 0; id < factors_.size(); ++id) {
    if (factors_[id].parts.empty()) weights.push_back(by_id[id]);
  }
  return weights;
}

std::vector<Joint> Search::joints() const {
  std::vector<Joint> used;
  for (const Blend::Term& term : blend_.terms()) {
    if (!factors_[term.id].parts.empty()) used.emplace_back(factors_[term.id]).weight = term.weight;
  }
  return used;
}

}  // namespace bayeskit::evaluation
