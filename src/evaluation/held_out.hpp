#pragma once

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "support/label.hpp"

namespace bayeskit {
class Predictor;
}

namespace bayeskit::evaluation {

// What a wrong certainty costs is clipped, as in scikit-learn, so that one row cannot make a mean infinite.
inline double clipped(double probability) { return std::max(probability, DBL_EPSILON); }

// Each row's probabilities from a model that has not seen it. Classes go by their position in `classes`.
struct HeldOutRows {
  std::vector<Label> classes;
  std::vector<double> probabilities;  // row by row
  // For each probability too small for a double: its position in `probabilities`, then its logarithm.
  std::vector<double> underflows;
  std::vector<double> truth;  // −1 for a row without a label
  std::vector<double> weights;
};

struct HeldOut : HeldOutRows {
  std::vector<Label> answers;      // the classes, then any other decisions of a loss
  std::vector<std::int32_t> best;  // by row: a position in `answers`, or negative
  std::size_t folds = 0;
  double log_loss = 0;  // summed over the rows
};

class Folds;
struct Chunk;

// Files predictions under their rows of the table, and under the classes of all the data, which a fold may lack.
class Recorder {
 public:
  explicit Recorder(const Folds& folds);

  // `scores` are the predictor's, for the chunk's rows. Those marked in `skipped`, which may be empty, are left out.
  void record(const Predictor& predictor, const Chunk& chunk, const std::vector<double>& scores,
              std::span<const std::uint8_t> skipped = {});

  HeldOut result;

 private:
  void adopt(const Predictor& predictor);
  void note_underflows(const double* scores, std::size_t start);

  const Folds& folds_;
  // Where the predictor's classes and answers lie in the result's.
  std::vector<std::uint32_t> class_places_;
  std::vector<std::uint32_t> answer_places_;
};

}  // namespace bayeskit::evaluation
