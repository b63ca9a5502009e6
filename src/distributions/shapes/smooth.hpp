#pragma once

#include <functional>

#include "distributions/shapes/shape.hpp"
#include "numeric/linear.hpp"

namespace bayeskit::estimation {

// A likelihood with no conjugate prior: of one or two positive parameters, and with a single smooth peak.
struct SmoothLikelihood {
  std::function<double(std::span<const double>)> logarithm;
  std::function<SmallMatrix(std::span<const double>)> information;  // Fisher's, for the whole sample
  std::size_t parameters = 2;
  Quantity n{};
  std::vector<double> peak{};  // empty where the values are all equal, and so there is none
};

SharedShape smooth_shape(SmoothLikelihood likelihood);

}  // namespace bayeskit::estimation
