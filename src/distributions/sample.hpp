#pragma once

#include <optional>
#include <vector>

#include "distributions/shapes/mass.hpp"

namespace bayeskit::estimation {

struct Observation {
  Quantity value;  // or a label's number
  Quantity weight = 1;
};

// What is known of a sample. Raw data give all of it, and an exercise's summary only some.
struct SampleStatistics {
  struct Spread {
    std::optional<Quantity> mean = 0;
    std::optional<Quantity> scatter = 0;  // Σ(x − mean)²
  };

  Quantity n;
  Spread values;
  Spread statistics;                           // of ln x for a model that `takes_logarithm`, or else of x
  std::optional<Quantity> log_complement = 0;  // the mean of ln(1 − x), for a model that `takes_complement`
  std::optional<Quantity> least = 0;
  std::optional<Quantity> greatest = 0;
  std::optional<Mass> base = Mass{};      // the product of `SamplingModel::base` over the values
  std::vector<Quantity> counts;           // of each label. Any after the last are zero
  std::vector<Observation> observations;  // for a model that `keeps_values`

  [[nodiscard]] bool empty() const { return n.sign() == 0; }
  [[nodiscard]] Quantity count(std::size_t label) const { return label < counts.size() ? counts[label] : 0; }
  // Σx, or an error that asks for it.
  [[nodiscard]] Quantity sum() const;
};

// The statistic, or an error that asks for these fields of a summary.
const Quantity& need(const std::optional<Quantity>& statistic, std::string_view fields);

}  // namespace bayeskit::estimation
