#pragma once

#include <cfloat>

#include "classifier/schema/column.hpp"
#include "classifier/settings.hpp"

// From each class's sample of one numeric column to its parameters, including the samples that give none.
namespace bayeskit {

enum class Repair : std::uint8_t { none, variance, whole_column };

template <Number N>
struct NumericFit {
  Parameters<N> parameters;
  Repair repair = Repair::none;
};

// False for one value, and for values that differ only in their last bit.
inline bool has_spread(double weight, double mean, double scatter) {
  const double last_bit = DBL_EPSILON * mean;
  return scatter > weight * std::max(last_bit * last_bit, 1e-290);
}

template <Number N>
bool has_spread(const Summary<N>& sample) {
  return has_spread(value_of(sample.weight), value_of(sample.mean), value_of(sample.scatter));
}

// One fit a class, or none when the column cannot tell classes apart because it holds a single value.
template <Number N>
std::vector<NumericFit<N>> fit_numeric(const NumericColumn& column, std::span<const Summary<N>> samples,
                                       Variance variance);

}  // namespace bayeskit
