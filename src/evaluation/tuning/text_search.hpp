#pragma once

#include <cstddef>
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
  // The options with these choices made. `plain` is the schema that they gave without them.
  [[nodiscard]] ModelOptions applied_to(ModelOptions options, const Schema& plain, const Table& table) const;
  // In words, and without its gain.
  [[nodiscard]] Choice described(const Schema& plain) const;

  bool operator==(const TextChoice& other) const = default;
};

// The choice of each of the plan's trials.
std::vector<TextChoice> choose_text(Model& plain, Table& table, ModelOptions options, const TuningPlan& tuning,
                                    const Progress& progress);

}  // namespace bayeskit::evaluation
