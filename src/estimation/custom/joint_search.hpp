#pragma once

#include "estimation/custom/peak_search.hpp"

// Finding the maximum over two or three parameters, which may lie on an edge or at a corner.
namespace bayeskit::estimation {

struct Terrain {
  std::function<Height(std::span<const double> at, std::size_t parameter, int direction)> height;
  // The global maximum along one parameter, with the others held.
  std::function<Peak(const std::vector<double>& at, std::size_t parameter)> along;
  std::vector<std::vector<double>> guesses{};  // for each parameter, values of the sizes that it might have
  std::span<const double> observed{};          // rising
};

// The highest point that is reached from the best of the guesses, and that no one parameter can improve on.
Peak highest(const Terrain& terrain);

// The greatest height with one parameter held at `value`. `near` is a good point for other values, or is empty.
double highest_with(Terrain terrain, std::size_t parameter, double value, std::span<const double> near);

}  // namespace bayeskit::estimation
