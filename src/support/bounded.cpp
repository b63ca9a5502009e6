#include "support/bounded.hpp"

#include <array>

#include "support/input.hpp"

namespace bayeskit {

double within(Bound bound, double number, const Place& place) {
  constexpr std::array readers{&Input::number, &Input::non_negative, &Input::positive, &Input::probability};
  return (Input(number, place.path).*readers[static_cast<std::size_t>(bound)])();
}

std::size_t whole_within(std::size_t least, std::size_t most, double number, const Place& place) {
  return Input(number, place.path).integer(least, most);
}

}  // namespace bayeskit
