#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "evaluation/tuning/search.hpp"
#include "support/dictionary.hpp"

namespace bayeskit::evaluation {

// Looks for factors over two to four columns that would mend what a blend still gets wrong. There are too many to
// try, so it starts from random ones and from those in use, and grows the most promising by a column at a time.
class Proposals {
 public:
  Proposals(JointCounter& counter, Random& random, const Examples& examples, double smoothing);

  // The ways in which one column may be a part.
  void add_column(std::vector<const Grouping*> groupings) { columns_.push_back(std::move(groupings)); }
  // A few new factors, or none if the best promises no more than `by_chance`.
  std::vector<Joint> choose(std::span<const Joint> in_use, std::vector<Confusion> confusions, double by_chance);

 private:
  using Parts = std::vector<const Grouping*>;
  struct Tried {
    Parts parts;
    double promise;
  };

  std::size_t below(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }
  // Notes that this round has met these parts.
  bool is_new(const Parts& parts);
  void try_out(const Parts& parts);
  // Adds a random part, at times in place of another.
  void grow(Parts parts);
  // The most promising of those tried, in order.
  [[nodiscard]] std::vector<std::uint32_t> best(std::size_t count) const;

  JointCounter& counter_;
  Random& random_;
  double smoothing_;
  double most_cells_;
  std::vector<Parts> columns_;
  std::vector<Parts> runners_up_;  // of the last round
  // Of this round.
  std::vector<Confusion> confusions_;
  std::vector<Tried> tried_;
  Dictionary met_;  // the bytes of their parts
};

}  // namespace bayeskit::evaluation
