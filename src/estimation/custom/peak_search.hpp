#pragma once

#include "estimation/custom/search.hpp"

// Finding the global maximum of a function of one number, which may have edges, corners, jumps and several hills.
namespace bayeskit::estimation {

// A parameter that is this many times 1, or the data, may be on its way to infinity.
constexpr double far_beyond = 1e3;

struct Height {
  double value;  // −∞ or NaN where the function has none
  double slope;  // in the direction asked for
};

struct Landscape {
  Interval range;
  std::function<Height(double at, int direction)> height{};
  std::vector<double> edges{};    // where the function may end
  std::vector<double> corners{};  // where it may bend, rising
  std::vector<double> jumps{};    // where it may break, and has the greater of its two values
  bool is_whole = false;          // whether only whole numbers count, though it has heights between them
  // A point that the search has found, as an exact number if that can be verified.
  std::function<Quantity(double)> exactly{};
};

// The global maximum, ends and edges included.
Peak highest(const Landscape& landscape);

}  // namespace bayeskit::estimation
