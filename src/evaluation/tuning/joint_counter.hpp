#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "evaluation/blend.hpp"
#include "evaluation/tuning/grouping.hpp"

namespace bayeskit::evaluation {

// Counts the classes in each cell of a few groupings crossed, to judge a joint factor before any model has it.
// Apart from what all classes share, that factor is smoothing + N × the cell's share of the class.
class JointCounter {
 public:
  explicit JointCounter(const Examples& examples);

  // The parts may cross into at most 65,536 cells.
  void count(std::span<const Grouping* const> parts);
  // About how far the log loss would fall if the counted factor joined the blend that has these confusions.
  [[nodiscard]] double promise(std::span<const Confusion> confusions, double smoothing) const;
  [[nodiscard]] Logs logs(double smoothing) const;

 private:
  const Examples& examples_;
  std::vector<float> scales_;      // by class: N over its weight
  std::vector<float> own_scales_;  // by row: the same for its class, without the row
  std::vector<std::uint16_t> cell_of_;
  std::vector<float> counts_;  // by cell, then class
};

}  // namespace bayeskit::evaluation
