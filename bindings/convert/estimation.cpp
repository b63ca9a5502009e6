#include "convert/estimation.hpp"

namespace bayeskit {

// For the classifier's columns.
BAYESKIT_READS(Binomial)
BAYESKIT_READS(Geometric)

// For homework's problems.
BAYESKIT_READS(estimation::EstimateOptions)
BAYESKIT_READS(estimation::Prior)
BAYESKIT_READS(estimation::CustomFamily)

template <>
estimation::Data typed<estimation::Data>(const Input& input) {
  if (!input.value().is_list() && !input.value().is_object())
    input.reject({"an array of values, or a summary", "观测值数组或汇总量"});
  return convert::read<estimation::Data>(input);
}

}  // namespace bayeskit
