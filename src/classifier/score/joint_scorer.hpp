#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "classifier/score/scorer.hpp"

namespace bayeskit {

// The joint factors. A combination that no row had is left out.
class JointScorer final : public Scorer {
 public:
  explicit JointScorer(const Basis& basis);

  void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const override;

  [[nodiscard]] bool is_seen(std::size_t joint, std::size_t code) const {
    return code >= Levels::first && code < margins_[joint].by_level.size() && margins_[joint].by_level[code] > 0;
  }
  // K, the number of combinations seen.
  [[nodiscard]] double levels(std::size_t joint) const { return margins_[joint].levels; }

  // Classes share the smoothing as they share the rows, so that a rare combination favours none of them.
  template <Number N>
  static N pseudo_count(const N& smoothing, const N& class_weight, const N& all_weight) {
    return smoothing * class_weight / all_weight;
  }

 private:
  struct Margins {
    std::vector<double> by_level;
    double levels = 0;
  };

  std::size_t stride_;
  std::vector<Margins> margins_;
  std::vector<double> logs_;  // by joint, code and class
  std::vector<std::uint32_t> starts_;
};

}  // namespace bayeskit
