#pragma once

#include <tuple>

#include "distributions/binomial.hpp"
#include "distributions/exponential.hpp"
#include "distributions/gaussian.hpp"
#include "distributions/geometric.hpp"
#include "distributions/lognormal.hpp"
#include "distributions/poisson.hpp"
#include "distributions/uniform.hpp"

namespace bayeskit {

// Listing a family here gives it to both `estimate` and the classifier.
using NumericFamilies = std::tuple<Gaussian, LogNormal, Exponential, Poisson, Geometric, Binomial, Uniform>;

template <class Visitor>
void for_each_family(Visitor visit) {
  std::apply([&](auto... family) { (visit(family), ...); }, NumericFamilies{});
}

}  // namespace bayeskit
