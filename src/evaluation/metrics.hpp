#pragma once

#include <cfloat>

#include "evaluation/validation.hpp"

namespace bayeskit {

// What a wrong certainty costs is clipped, as in scikit-learn, so that one row cannot make a mean infinite.
inline double clipped(double probability) { return std::max(probability, DBL_EPSILON); }
inline double log_loss_of(double probability) { return -std::log(clipped(probability)); }

// Where a predictor's classes and answers, and the schema's class ids, lie in a HeldOut.
struct Places {
  std::span<const std::uint32_t> of_class;
  std::span<const std::uint32_t> of_answer;
  std::span<const std::uint32_t> of_id;
};

// Files a chunk's outcomes under their rows, apart from the rows marked in `skipped`, which may be empty.
// `scores` are the log scores that the outcomes came from.
void file_outcomes(const Chunk& chunk, std::span<const double> scores, const Outcomes& outcomes, Places places,
                   std::span<const std::uint8_t> skipped, HeldOut& held_out);

// Weights of rows, summed.
struct Tally {
  static constexpr std::size_t bin_count = 10;
  struct Bin {
    double count;
    double confidence;
    double correct;
  };
  std::vector<std::vector<double>> confusion;  // with one more column, for the rows that got no class
  std::array<Bin, bin_count> bins;             // by the top probability
};
Tally tally(const HeldOut& held_out);

// The confusion matrix, the figures that follow from it, the log loss and the reliability curve.
Value metrics(const HeldOut& held_out);

// Each class against the rest, from the `classes`, `probabilities`, `underflows`, `truth` and `weights` of a HeldOut.
// Rows are ranked by log-odds, which still differ where probabilities have rounded to 0 or 1.
Value roc_curves(const HeldOut& held_out);

}  // namespace bayeskit
