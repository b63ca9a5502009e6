#pragma once

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "evaluation/blend.hpp"
#include "evaluation/tuning/joint_counter.hpp"
#include "numeric/random.hpp"

namespace bayeskit::evaluation {

// Takes the share of the work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

// A factor that counts the classes in each cell of its parts.
struct Joint {
  std::vector<const Grouping*> parts;
  double smoothing = 0;
  double weight = 0;
};

// Chooses factors and their weights by their leave-one-out log loss. Offer it the columns, then take its steps in
// order.
class Search {
 public:
  // `columns` is how many will be offered. The examples and the groupings must outlive the search.
  // With `weighs_prior`, the prior is the first of the own factors.
  Search(const Examples& examples, const Logs& prior, bool weighs_prior, std::size_t columns, std::uint32_t seed);

  // How well a column alone tells the classes apart, in log-likelihood.
  [[nodiscard]] double merit(const Grouping& column);
  // A column's weight until the rows say otherwise: less, the more columns there are to repeat its evidence.
  [[nodiscard]] double usual_weight() const { return usual_weight_; }

  // A factor that the model already has. One whose `rest` is 0 has to earn its weight.
  void offer_own(Logs logs, double rest);
  void offer_categories(const Grouping& column, double rest);

  void weigh();
  void add_bins(std::span<const Grouping* const> columns);
  void add_pairs(std::span<const Grouping* const> columns, const Progress& progress);

  [[nodiscard]] const Logs& scores() const { return blend_.scores(); }
  // In the order in which they were offered.
  [[nodiscard]] std::vector<double> own_weights() const;
  // Those that are in use.
  [[nodiscard]] std::vector<Joint> joints() const;

 private:
  const Grouping* keep(Grouping grouping) { return &groupings_.emplace_front(std::move(grouping)); }
  void add(const Joint& joint, Blend::Term term);

  const Examples& examples_;
  Blend blend_;
  JointCounter counter_;
  Random random_;
  double usual_weight_;
  std::vector<Confusion> first_confusions_;
  std::forward_list<Grouping> groupings_;
  std::vector<Joint> factors_;  // by a term's id, and without parts for an own factor
};

}  // namespace bayeskit::evaluation
