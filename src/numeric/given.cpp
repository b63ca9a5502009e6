#include "numeric/given.hpp"

#include <cmath>

#include "support/limits.hpp"

namespace bayeskit {

Quantity within(Bound bound, const Quantity& number, const Place& place, const Label& typed) {
  const auto require = [&](bool holds, const Phrase& expected) {
    if (holds) return;
    place.reject(typed.is_missing() ? Label(number.value()) : typed, expected,
                 {{"least", 1 / limits::magnitude}, {"most", limits::magnitude}});
  };
  const double size = std::abs(number.value());
  require(size <= limits::magnitude && (number.sign() == 0 || size >= 1 / limits::magnitude),
          {"zero, or at least {least} and at most {most} in size", " 0，或绝对值在 {least} 到 {most} 之间的数"});
  require(bound != Bound::positive || number.sign() > 0, {"more than zero", "正数"});
  require(bound != Bound::non_negative || number.sign() >= 0, {"zero or more", "非负数"});
  require(bound != Bound::probability || (number.sign() >= 0 && number <= 1), {"between 0 and 1", " 0 到 1 之间的数"});
  return number;
}

}  // namespace bayeskit
