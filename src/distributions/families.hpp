#pragma once

#include "distributions/beta.hpp"
#include "distributions/binomial.hpp"
#include "distributions/exponential.hpp"
#include "distributions/gamma.hpp"
#include "distributions/gaussian.hpp"
#include "distributions/geometric.hpp"
#include "distributions/lognormal.hpp"
#include "distributions/poisson.hpp"
#include "distributions/uniform.hpp"
#include "distributions/weibull.hpp"

namespace bayeskit {

template <class... Families>
struct FamilyList {
  template <template <class...> class List, class... Others>
  using After = List<Others..., Families...>;
  template <class... More>
  using With = FamilyList<Families..., More...>;

  static void for_each(auto visit) { (visit(Families{}), ...); }
};

// Listing a family here gives it to `estimate`, the classifier and `bayes.families`.
using NumericFamilies =
    FamilyList<Gaussian, LogNormal, Exponential, Poisson, Geometric, Binomial, Uniform, Gamma, Beta>;

// With those that only `estimate` takes, since no few statistics are sufficient for them.
using EstimatedFamilies = NumericFamilies::With<Weibull>;

}  // namespace bayeskit
