#pragma once

#include "evaluation/decisions/line.hpp"

namespace bayeskit::decisions {

// A stretch of a numeric column with one decision. For a discrete column, both ends belong to it.
struct Region {
  Quantity from;
  Quantity to;
  int decision;
};

// Rising, and without the stretches where no class is possible.
std::vector<Region> regions_of(const Rule& rule, const Line& line);
// The positions of the regions that start where another ends.
std::vector<std::size_t> boundaries_of(std::span<const Region> regions, const Line& line);

struct Boundary {
  struct Point {
    Quantity at;
    Label below;
    Label above;
  };
  struct Stretch {
    double from;
    double to;
    Label decision;
  };
  std::string column;
  std::vector<Point> points{};
  std::vector<Stretch> regions{};
};

// Where the decision changes along the question's one numeric column.
Boundary boundary(const Question& question);

}  // namespace bayeskit::decisions
