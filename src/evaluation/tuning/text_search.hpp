#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "evaluation/tuning/plan.hpp"
#include "evaluation/tuning/search.hpp"

namespace bayeskit::evaluation {

// How to read each column of words, and the α that they share.
struct TextChoice {
  std::vector<std::size_t> ways;  // by column of words: which of those tried, where 0 leaves it as it is
  std::optional<double> alpha;    // none if it stays

  [[nodiscard]] bool changes_nothing() const;
  // A model like `plain` with these choices made, which has learnt nothing.
  [[nodiscard]] std::unique_ptr<Model> applied_to(Model& plain) const;
  // In words, and without its gain.
  [[nodiscard]] Choice described(const Schema& plain) const;

  bool operator==(const TextChoice& other) const = default;
};

// The choice of each of the plan's trials.
std::vector<TextChoice> choose_text(Model& plain, Table& table, const TuningPlan& tuning, const Progress& progress);

}  // namespace bayeskit::evaluation
